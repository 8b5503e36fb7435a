// [expr.shift] Before C++20, a left shift may not lose bits or start from a negative value.
// flags: -std=c++17
// oracle: g++-16 clang-23

static_assert((1 << 31) < 0 && (-8 >> 1) == -4);
#ifndef FIXED
constexpr int negative = -1 << 1; // error: bad-shift
#endif
// variant bad-shift: constexpr int lost = 4 << 30;
