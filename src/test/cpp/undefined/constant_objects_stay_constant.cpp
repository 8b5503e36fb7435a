// [dcl.type.cv] A const object changes only while it is built or destroyed.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Cell { int n; mutable int m = 0; constexpr Cell() : n(0) { ++n; } constexpr ~Cell() { n = 0; } };
static_assert([] { const Cell c; return ++c.m + c.n; }() == 2);
static_assert([] { int n = 0; const int& r = n; return ++const_cast<int&>(r); }() == 1);
#ifndef FIXED
constexpr int a = [] { const Cell c; return ++const_cast<Cell&>(c).n; }(); // error: const-modification
#endif
// variant const-modification: constexpr int b = [] { const int a[2] = {}; return const_cast<int&>(a[1]) = 1; }();
// variant const-modification: constexpr int c = [] { auto p = new const int(1); *const_cast<int*>(p) = 2; delete p; return 0; }();
// variant const-modification: constexpr int d = [] { return const_cast<char*>("a")[0] = 1; }();
// variant const-modification: constexpr int e = [](const int n) { return const_cast<int&>(n) = 1; }(0);
// variant const-modification: constexpr int f = [] { const int& r = 1; return const_cast<int&>(r) = 2; }();
// variant const-modification: constexpr int g = [] { const Cell c; const_cast<Cell&>(c) = Cell(); return 0; }();
// variant const-modification: constexpr int h = [] { const auto f = [n = 0] { return const_cast<int&>(n) = 1; }; return f(); }();
// variant const-modification: struct K { const int n; constexpr K() : n(0) { const_cast<int&>(n) = 1; } }; constexpr K k;
