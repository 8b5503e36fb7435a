// [expr.const] A member function that touches no member may be called on any live object.
// flags: -std=c++20
struct Cell {
  mutable int value;
  constexpr int width() const { return 4; }
};
Cell one;
Cell pool[1000000];
constexpr Cell fixed{1};
static_assert(one.width() + pool[999999].width() + fixed.width() == 12);
