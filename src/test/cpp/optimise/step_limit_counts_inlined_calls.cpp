// The step limit is met at the same step when calls are inlined and steps are charged together.
// flags: -std=c++20 -fconstexpr-steps=200000
constexpr int twice(int n) { return 2 * n; }  // error: limit
constexpr long walk(int rounds) {
  long total = 0;
  for (int i = 0; i < rounds; ++i) total += twice(i);
  return total;
}
static_assert(walk(99999) == 9999700002);
#ifndef FIXED
constexpr auto late = walk(100000);
#endif
