// [dcl.fct.default] A default argument is bound where it is declared and evaluated at each call.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int base = 1;
constexpr int f(int n = base) { return n; }
constexpr int shadowed() { int base = 2; return f() + base; }
struct Counter { int n = 0; };
constexpr int fresh(Counter&& c = {}) { return ++c.n; }
constexpr int line(int n = __builtin_LINE()) { return n; }
struct Where { int at = line(); };
static_assert(shadowed() == 3 && fresh() + fresh() == 2 && line() == __LINE__);
static_assert(Where{}.at == __LINE__);
struct Late { constexpr int get(int, int = 2) const; };
constexpr int Late::get(int a = 1, int b) const { return a + b; }
static_assert(Late().get() == 3);
#ifndef FIXED
int through = (&f)() + [](auto p) { return p(); }(f); // error: ill-formed
#endif
