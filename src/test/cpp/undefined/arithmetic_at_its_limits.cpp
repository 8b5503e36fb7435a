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
// variant signed-overflow: constexpr int b = least % -1;
// variant signed-overflow: constexpr int c = [] { int n = least; return n--; }();
// variant signed-overflow: constexpr int d = [] { short n = 2; n *= most; return n; }();
// variant signed-overflow: constexpr int e = __builtin_abs(least);
// variant signed-overflow: constexpr int f = (most + 1, 0);
// variant signed-overflow: constexpr int g = (most + 1) * 0;
// variant signed-overflow: constexpr long h = (-9223372036854775807 - 1) * -1;
// variant signed-overflow: enum { i = most + 1 };
// variant bad-shift: constexpr int j = 1 << (1L << 32);
// variant bad-shift: constexpr int k = [] { char c = 1; c >>= 32; return c; }();
// variant bad-shift: constexpr int k = 0 >> -1;
// variant division-by-zero: constexpr double l = 1.0 / 0;
// variant division-by-zero: constexpr unsigned m = [] { unsigned n = 1; return n %= 0; }();
// variant float-range: constexpr unsigned n = -1.0;
// variant float-range: constexpr long o = 9223372036854775808.0;
// variant float-range: constexpr int p = __builtin_nan("");
// variant float-range: constexpr double q = __builtin_inf() - __builtin_inf();
// variant float-range: constexpr int r = [] { int n = 1; n *= 1e10; return n; }();
// variant float-range: constexpr signed char s = 128.f;
// variant bad-cast: enum Two { no, yes }; constexpr Two t = Two(2);
