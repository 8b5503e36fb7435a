// Dividing by a constant, which compiled code does by multiplying, agrees with dividing by a variable.
// flags: -std=c++20
template <auto Divisor, class T = decltype(Divisor)>
constexpr bool agrees(T n, const T* divisor) {
  return n / Divisor == n / *divisor && n % Divisor == n % *divisor;
}
template <auto Divisor, class T = decltype(Divisor)>
constexpr bool alwaysAgrees() {
  T* divisor = new T(Divisor);
  bool all = true;
  unsigned random = 1;
  for (unsigned i = 0; i < 20000; ++i) {
    random = random * 1664525u + 1013904223u;
    const unsigned multiple = random / unsigned(*divisor) * unsigned(*divisor), edge = i % 4;
    all = all && agrees<Divisor>(T(multiple), divisor) && agrees<Divisor>(T(multiple - 1), divisor) &&
          agrees<Divisor>(T(0x7FFFFFFE + edge), divisor) && agrees<Divisor>(T(1 - edge), divisor);
  }
  delete divisor;
  return all;
}
static_assert(alwaysAgrees<2>() && alwaysAgrees<7>() && alwaysAgrees<1 << 30>() && alwaysAgrees<0x7FFFFFFF>());
static_assert(alwaysAgrees<7u>() && alwaysAgrees<641u>() && alwaysAgrees<0x7FFFFFFFu>() && alwaysAgrees<0xFFFFFFFFu>());
static_assert(alwaysAgrees<10L>() && alwaysAgrees<19UL>());

// A small negative number is a huge one once it is unsigned.
constexpr bool hugeAgrees() {
  unsigned long six = 6;
  for (int i = 1; i < 60000; ++i) {
    const int negative = -(i & 0xFFFF);
    if (static_cast<unsigned long>(negative) % 6 != (0UL - i) % six) return false;
  }
  return true;
}
static_assert(hugeAgrees());
