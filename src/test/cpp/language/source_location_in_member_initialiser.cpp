// [support.srcloc.cons] In a default member initialiser it is the constructor's place, which GCC takes from just before the body.
// flags: -std=c++20
// oracle: g++-12 g++-16
#include <source_location>

struct Marked {
  unsigned line = std::source_location::current().line();
  int value = 0;
  Marked() = default;
  constexpr Marked(int given)
      : value(given)
  {}
  constexpr Marked(char)
  {}
};
static_assert(Marked().line == 9 && Marked(1).line == 11 && Marked('a').line == 14);
