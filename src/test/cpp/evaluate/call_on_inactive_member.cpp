// [class.union] A member function cannot be called on an inactive member through a reference.
// flags: -std=c++20
struct Cell {
  int value;
  constexpr int width() const { return 4; }
};
constexpr int measure(const Cell& cell) {
  return cell.width();  // error: inactive-union-member
}
constexpr int run() {
  union { int number; Cell cell; } either{1};
#ifdef FIXED
  either.cell = {2};
#endif
  return measure(either.cell);
}
static_assert(run() == 4);
