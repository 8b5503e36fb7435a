// Of several floating operations that are checked together, the first to overflow is reported.
// flags: -std=c++20
constexpr double walk(int when) {
  double total = 0;
  for (int i = 0; i < 60000; ++i) {
    const double scale = i == when ? 1e200 : 1;
    const double square = scale * scale;  // error: float-range
    total += 1 / square;
  }
  return total;
}
static_assert(walk(-1) == 60000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
