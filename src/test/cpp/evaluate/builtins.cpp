// The integer, floating and string builtins.
// flags: -std=c++20
static_assert(__builtin_clz(1) == 31 && __builtin_clzll(1) == 63 && __builtin_ctz(8) == 3);
static_assert(__builtin_popcount(-1) == 32 && __builtin_ffs(0) == 0 && __builtin_clrsb(-1) == 31);
static_assert(__builtin_bswap16(0x1234) == 0x3412 && __builtin_bswap32(0x12345678) == 0x78563412);
constexpr int wrapped(long a, long b) {
  signed char result = 0;
  return __builtin_mul_overflow(a, b, &result) ? result : -1000;
}
static_assert(wrapped(20, 10) == -56 && wrapped(-8, 16) == -1000 && wrapped(1L << 62, 4) == 0);
static_assert(__builtin_isinf(__builtin_huge_val()) && __builtin_isnan(__builtin_nanf("")) && __builtin_signbit(-0.0));
static_assert(__builtin_sqrt(144.0) == 12 && __builtin_ldexpl(3, 4) == 48 && __builtin_isunordered(__builtin_nan(""), 1.0));
constexpr char text[] = "kiln";
static_assert(__builtin_strlen(text) == 4 && __builtin_strcmp(text, "kilo") < 0 && __builtin_memcmp(text, "kilo", 3) == 0);
static_assert(__builtin_strchr(text, 'l') == text + 2 && !__builtin_strchr(text, 'z'));
