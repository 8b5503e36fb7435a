// [basic.life] Nothing that refers to a dead object may be used.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Cell { int n = 1; constexpr int get() const { return 1; } constexpr const Cell& self() const { return *this; } };
struct Refers { const int& r; };
constexpr int one = 1;
constexpr auto closure(int n) { return [&] { return n; }; }
constexpr const int* parameter(int n) { return &n; }
static_assert(Cell().self().n == 1 && Refers{one}.r == 1);
#ifndef FIXED
constexpr int a = [] { const Cell& c = Cell().self(); return c.n; }(); // error: dangling
#endif
// variant dangling: constexpr int b = [] { const Cell& c = Cell().self(); return c.get(); }();
// variant dangling: constexpr int c = [] { auto f = [](int n) { return [&] { return n; }; }(1); return f(); }();
// variant dangling: constexpr int d = [] { auto p = parameter(1); return *p; }();
// variant dangling: constexpr int e = [] { auto p = new Refers{1}; int n = p->r; delete p; return n; }();
// variant dangling: constexpr int f = [] { int* p = nullptr; for (int i = 0; i < 2; ++i) { int n = i; if (p) return *p; p = &n; } return 0; }();
// variant dangling: constexpr int g = [] { int* p = nullptr; if (int n = 1) p = &n; return *p; }();
// variant dangling: constexpr int h = [] { int* p = nullptr; switch (1) { case 1: int n; n = 1; p = &n; break; } return *p; }();
// variant dangling: constexpr int i = [] { Cell c; c.~Cell(); return c.n; }();
// variant dangling: constexpr int j = [] { using I = int; I n = 1; n.~I(); return n; }();
// variant dangling: constexpr int k = [] { int* p = nullptr; int k = 0; while (int n = ++k) { if (p) return *p; p = &n; } return 0; }();
// variant dangling: constexpr int l = [] { int* p = new int(1); delete p; *p = 2; return 0; }();
// variant dangling: constexpr int m = [] { int* p = nullptr; for (int n : "a") p = &n; return *p; }();
// variant dangling: constexpr int n = [] { const Cell* p = &Cell().self(); Cell copy = *p; return 0; }();
// variant dangling: struct Early { int a, b; constexpr Early() : a((b = 1)), b(2) {} }; constexpr Early early;
// variant dangling: struct W { const int* p; constexpr ~W() { int n = *p; } }; constexpr int q = [] { W w{}; int n = 1; w.p = &n; return 0; }();
