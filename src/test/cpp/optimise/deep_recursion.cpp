// Compiled functions recurse as deeply as the limit allows, counting the calls that they inline.
// flags: -std=c++20 -fconstexpr-depth=50000
constexpr int one() { return 1; }
constexpr int depth(int n) {
  return n == 0 ? one() : one() + depth(n - 1);  // error: limit
}
static_assert(depth(40000) + depth(40000) + depth(49998) == 130001);
#ifndef FIXED
constexpr int tooDeep = depth(49999);
#endif
