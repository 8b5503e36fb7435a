// [expr.pre] A result that its type cannot hold is undefined, unless the type wraps.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int most = 2147483647, least = -most - 1;
template <class T> constexpr T step(T n) { return ++n; }
static_assert(step<short>(32767) == -32768 && step(~0u) == 0 && (most << 1) == -2 && (least >> 31) == -1 && -7 % 3 == -1);
static_assert(unsigned(-0.9) == 0 && int(2147483647.9) == most && float(1e-50) == 0 && __builtin_inf() + 1 > 0);
#ifndef FIXED
constexpr int a = -least; // error: signed-overflow
#endif
