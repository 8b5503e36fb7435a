// A member that one late iteration leaves uninitialised is caught after its object has become registers.
// flags: -std=c++20
struct Point { int x, y; };
constexpr int sum(const Point& p) {
  return p.x + p.y;  // error: uninitialized-read
}
constexpr long walk(int skipped) {
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    Point p;
    p.x = i;
    if (i != skipped) p.y = 1;
    total += sum(p);
  }
  return total;
}
static_assert(walk(-1) == 1800030000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
