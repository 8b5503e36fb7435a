// A reference that is bound to a glvalue a ?: b keeps only b alive, as in the compilers.
// flags: -std=gnu++20
// oracle: g++-16 clang-23
struct Flag {
  int value;
  constexpr explicit operator bool() const { return value != 0; }
};
constexpr int choose(int first) {
  Flag&& chosen = static_cast<Flag&&>(Flag{first}) ?: static_cast<Flag&&>(Flag{9});
  return chosen.value;  // error: dangling
}
static_assert(choose(0) == 9);
#ifndef FIXED
static_assert(choose(4) == 4);
#endif
