// [expr.add] A pointer to a base cannot walk an array of the derived class, but casting it back restores the bounds.
// flags: -std=c++17
struct Base { int id; };
struct Derived : Base { int extra; };
constexpr Derived items[] = {{{1}, 0}, {{2}, 0}, {{3}, 0}};
constexpr int third(const Base* first) {
#ifdef FIXED
  return static_cast<const Derived*>(first)[2].id;
#else
  return first[2].id;  // error: out-of-bounds
#endif
}
static_assert(third(items) == 3);
