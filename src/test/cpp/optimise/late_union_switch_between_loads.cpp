// A load is not reused once an assignment has made another member active.
// flags: -std=c++20
union Number { int whole; float real; };
constexpr long walk(int when) {
  Number n{.whole = 2};
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    total += n.whole;
    if (i == when) n.real = 1;
    total += n.whole;  // error: inactive-union-member
  }
  return total;
}
static_assert(walk(-1) == 240000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
