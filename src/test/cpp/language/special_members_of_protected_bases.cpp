// A defaulted assignment may use its base's protected one.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23
struct Interface { protected: Interface& operator=(const Interface&) = default; };
struct Concrete : Interface {};
static_assert(__is_assignable(Concrete&, Concrete) && !__is_assignable(Interface&, Interface));
