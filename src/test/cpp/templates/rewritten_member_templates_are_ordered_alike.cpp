// [over.match.best] Between member templates that are equally specialised, the one that is not rewritten wins.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

struct Probe {
  template <class T> constexpr int operator==(const T&) const { return 1; }
  template <class T> constexpr int operator!=(const T&) const { return 2; }
  template <class T> constexpr int operator<=>(const T&) const { return 3; }
  template <class T> constexpr int operator<(const T&) const { return 4; }
};
static_assert((Probe() == 0) == 1 && (Probe() != 0) == 2 && (Probe() < 0) == 4);
