// A compiled call of <cmath> gives the same value as an interpreted one, and the same fault.
// flags: -std=c++20
constexpr double walk(int last) {
  double total = 0;
  for (int i = 60000; i >= last; --i) {
    total += __builtin_floor(__builtin_sqrt(i));  // error: float-range
  }
  return total;
}
static_assert(walk(0) == 9768174);
#ifndef FIXED
constexpr double late = walk(-1);
#endif
