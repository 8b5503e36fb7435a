// [basic.life] Reusing the storage of a base ends the derived object.
// flags: -std=c++20
#include <memory>
struct Shape { constexpr virtual int area() const { return 0; } };
struct Square : Shape { constexpr int area() const override { return 4; } };
constexpr int run() {
  Square square;
#ifndef FIXED
  std::construct_at<Shape>(&square);
#endif
  const Square* pointer = &square;
  return pointer->area();  // error: dangling
}
static_assert(run() == 4);
