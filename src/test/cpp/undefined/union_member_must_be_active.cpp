// [class.union.general] Only assignment through member names switches a union.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Pair { int a, b; }; struct Built { int n; constexpr Built() : n(0) {} };
union Either { int n; Pair pair; int items[2]; Built built; constexpr Either() : n(0) {} constexpr int get() { return n; } };
static_assert([] { Either e; e.pair.b = 2; e.items[1] = 3; return e.items[1]; }() == 3);
static_assert([] { Either e, f; f.pair = {1, 2}; e = f; return e.pair.b; }() == 2);
#ifndef FIXED
constexpr int a = [] { Either e; int* p = &e.pair.a; *p = 1; return 0; }(); // error: inactive-union-member
#endif
