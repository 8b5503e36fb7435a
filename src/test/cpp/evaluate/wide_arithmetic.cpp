// [basic.fundamental] 128-bit integers, x87 long double and complex numbers.
// flags: -std=gnu++20
constexpr unsigned long multiplyModulo(unsigned long a, unsigned long b, unsigned long m) {
  return static_cast<unsigned __int128>(a) * b % m;
}
static_assert(multiplyModulo(~0ul, ~0ul, 1'000'000'007) == 114'944'269);
static_assert((__int128(-7) << 100 >> 99) / 3 == -4 && -(__int128(1) << 64) < 0);
static_assert(1.0L + 0x1p-63L > 1.0L && 1.0L + 0x1p-65L == 1.0L);
static_assert(static_cast<unsigned long>(0x1p64L - 1) == ~0ul && static_cast<double>(~0ul) == 0x1p64);
constexpr __complex__ double z = {3, 4};
static_assert(__real__(z * ~z) == 25 && __imag__(z / z) == 0 && z + z != z);
