// [expr.pre] __int128 overflows like any other signed type.
// flags: -std=gnu++17
constexpr __int128 square(__int128 value) {
  return value * value;  // error: signed-overflow
}
#ifdef FIXED
static_assert(square(__int128(1) << 63) > 0);
#else
static_assert(square(__int128(1) << 64) > 0);
#endif
