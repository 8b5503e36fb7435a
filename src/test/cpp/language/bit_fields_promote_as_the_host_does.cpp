// [conv.prom] The compilers differ on where a bit-field's width counts, and a value must be the host's.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23
struct Bits { unsigned narrow : 3, whole : 32; };
#ifdef __clang__
constexpr bool isClang = true;
#else
constexpr bool isClang = false;
#endif
constexpr bool isSigned(int) { return true; }
constexpr bool isSigned(unsigned) { return false; }

constexpr bool check(Bits bits, bool first) {
  return isSigned(first ? 1 : bits.narrow) == isClang && isSigned(bits.narrow ?: 1) == isClang &&
         isSigned(+bits.narrow++) != isClang && !isSigned(+(first ? bits.narrow : bits.whole)) && isSigned(+bits.narrow);
}
static_assert(check({1, 2}, true));
