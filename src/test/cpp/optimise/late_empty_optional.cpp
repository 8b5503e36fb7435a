// A union that has become registers still knows its active member, through copies and assignments.
// flags: -std=c++20
struct Maybe {
  union { char none; long value; };
  bool engaged;
};
constexpr Maybe half(int n, int refused) {
  if (n == refused) return {.none = 0, .engaged = false};
  return {.value = n / 2, .engaged = true};
}
constexpr long walk(int refused) {
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    Maybe kept{.none = 0, .engaged = false};
    kept = half(i, refused);
    const Maybe copy = kept;
    total += copy.value;  // error: inactive-union-member
  }
  return total;
}
static_assert(walk(-1) == 899970000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
