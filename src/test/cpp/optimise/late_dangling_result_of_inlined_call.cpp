// A reference that an inlined call returns outlives the temporary that it chose.
// flags: -std=c++20
constexpr const int& smaller(const int& a, const int& b) { return b < a ? b : a; }
constexpr long walk(int limit) {
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    const int& least = smaller(i, limit + 0);
    total += least;  // error: dangling
  }
  return total;
}
static_assert(walk(60000) == 1799970000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
