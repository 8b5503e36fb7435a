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
// variant inactive-union-member: constexpr int b = [] { Either e; e.pair.a += 1; return 0; }();
// variant inactive-union-member: constexpr int c = [] { Either e; Pair& r = e.pair; r.a = 1; return 0; }();
// variant inactive-union-member: constexpr int d = [] { Either e; int& r = e.n; e.pair = {}; return r; }();
// variant inactive-union-member: constexpr int e = [] { Either e; e.built.n = 1; return 0; }();
// variant inactive-union-member: constexpr int f = [] { Either e; *e.items = 1; return 0; }();
// variant inactive-union-member: constexpr int g = [] { Either e; e.pair = {}; return e.items[0]; }();
// variant inactive-union-member: constexpr int h = [] { Either e; Pair p = e.pair; return 0; }();
// variant uninitialized-read: constexpr int i = [] { Either e; e.pair = {1, 2}; e.n = 0; e.pair.a = 1; return e.pair.b; }();
