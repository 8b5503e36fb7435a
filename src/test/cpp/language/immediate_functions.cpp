// [expr.const] A call to a consteval function is a constant, wherever it stands.
// flags: -std=c++20
// oracle: g++-16 clang-23

consteval int square(int n) { return n * n; }
consteval int apply(int (*f)(int), int n) { return f(n); }
consteval int indirect() { return apply(square, 3); }
struct Checked { int n; consteval Checked(int v) : n(v > 0 ? v : throw 0) {} };
int take(Checked c = 1) { return c.n + square(2) + sizeof(square(c.n)); }
int taken = take(3);
static_assert(indirect() == 9);
#ifndef FIXED
int refused = take(0); // error: uncaught-exception
#endif
// variant not-constant: int runtime(int n) { return square(n); }
// variant not-constant: auto escapes = &square;
// variant signed-overflow: int unreached() { return false ? square(1 << 20) : 0; }
// variant not-constant: consteval auto leak() { return square; } auto leaked = leak();
// variant ill-formed: struct D { consteval ~D() {} };
