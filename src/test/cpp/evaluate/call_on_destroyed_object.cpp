// [basic.life] A member function needs a live object even if it touches no member.
// flags: -std=c++20
#include <vector>
struct Cell {
  int value;
  constexpr int width() const { return 4; }
};
constexpr int last() {
  std::vector<Cell> cells(2);
  const Cell* cell = &cells[1];
#ifndef FIXED
  cells.pop_back();
#endif
  return cell->width();  // error: dangling
}
static_assert(last() == 4);
