// [basic.indet] A variable has no value inside its own initialiser.
// flags: -std=c++17
constexpr int next(int seed) {
#ifdef FIXED
  int value = seed + 1;
#else
  int value = seed ? value + 1 : 1;  // error: uninitialized-read
#endif
  return value;
}
static_assert(next(1) == 2);
