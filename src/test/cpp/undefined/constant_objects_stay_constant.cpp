// [dcl.type.cv] A const object changes only while it is built or destroyed.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Cell { int n; mutable int m = 0; constexpr Cell() : n(0) { ++n; } constexpr ~Cell() { n = 0; } };
static_assert([] { const Cell c; return ++c.m + c.n; }() == 2);
static_assert([] { int n = 0; const int& r = n; return ++const_cast<int&>(r); }() == 1);
#ifndef FIXED
constexpr int a = [] { const Cell c; return ++const_cast<Cell&>(c).n; }(); // error: const-modification
#endif
