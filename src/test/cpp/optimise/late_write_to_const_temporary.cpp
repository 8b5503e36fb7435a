// A replaced object is still const.
// flags: -std=c++20
struct Counter { int value; };
constexpr void bumpIf(const Counter& counter, bool now) {
  if (now) ++const_cast<Counter&>(counter).value;  // error: const-modification
}
constexpr long walk(int when) {
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    const Counter counter{i};
    bumpIf(counter, i == when);
    total += counter.value;
  }
  return total;
}
static_assert(walk(-1) == 1799970000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
