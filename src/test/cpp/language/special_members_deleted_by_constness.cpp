// A defaulted member is deleted where constness leaves it nothing to do, or promises too much.
// flags: -std=c++20
// oracle: g++-16 clang-23
union Constants { const int number; };
static_assert(!__is_constructible(Constants));

struct Grabs { Grabs(Grabs&); template <class T> Grabs(T&&); };
struct Holds { Grabs member; Holds(const Holds&) = default; };
static_assert(!__is_constructible(Holds, const Holds&));
