// [class.copy.assign] An implicit assignment may call its base's protected one.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Interface { int n = 0; protected: Interface& operator=(const Interface&) = default; };
struct Concrete : Interface {};
constexpr int copied() { Concrete a, b; b.n = 3; a = b; return a.n; }
static_assert(__is_assignable(Concrete&, Concrete) && !__is_assignable(Interface&, Interface) && copied() == 3);
