// [over.match.ctor] Direct initialisation from a class that converts to anything calls the conversion.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Any { template <class T> operator T() const; };
struct Number { Number(int); };
static_assert(__is_constructible(Number, Any));
