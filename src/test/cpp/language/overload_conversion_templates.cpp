// A conversion template makes built-in operators ambiguous, but not direct-initialisation.
// flags: -std=c++20
// oracle: g++-16 clang-23
struct Anything { template <class T> operator T() const; };
template <class T> concept Adds = requires(T value) { value + 1; };
static_assert(!Adds<Anything>);

struct Number { Number(int); };
static_assert(__is_constructible(Number, Anything));
