// [conv.double] Floating-point operations round once, in their own type.
// flags: -std=c++20
// oracle: g++-16

static_assert(0.1 + 0.2 != 0.3 && 0.1f + 0.2f == 0.3f && 16777217 == 16777216.f && 0.1L != 0.1 && double(0.1L) == 0.1);
static_assert(float(0xffffff7fffffffffull) == 0x1.fffffep63f && double(~0ull) == 0x1p64 && (unsigned long)0x1.8p63 == 3ul << 62);
static_assert(float(0x1000001000000001L) == 0x1.000002p60f && (long double)~0ull == 18446744073709551615.L);
static_assert(__builtin_signbit(-0.0 * 1) && !__builtin_signbit(0.0 - 0.0) && __builtin_copysign(1, -0.0) == -1 && !-0.0);
constexpr double nan = __builtin_nan("");
static_assert(nan != nan && !(nan <= nan) && !(nan > 0) && bool(nan));
constexpr int mixed() { int n = 7; n *= 1.5; char c = 100; c /= 0.9f; float f = 16777216; ++f; bool b = false; b += 0.5; return n + c + (f == 16777216) + b; }
static_assert(mixed() == 123 && float(__int128(1) << 100) == 0x1p100f && __int128(-0x1p100) == -(__int128(1) << 100));
