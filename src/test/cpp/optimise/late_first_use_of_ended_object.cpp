// [basic.life] An object that is first used after its end is found dead.
// flags: -std=c++20
// oracle: clang-23
struct Pair { int first, second; };
constexpr int fill(Pair* pair, int depth) { return depth ? fill(pair, depth - 1) : (pair->first = 1); }  // error: dangling

constexpr int total(int count, int late) {
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    Pair* kept = nullptr;
    {
      Pair pair;
      kept = &pair;
    }
    sum += i == late ? fill(kept, 9) : 1;
  }
  return sum;
}
static_assert(total(3000, -1) == 3000);
#ifndef FIXED
constexpr int too_late = total(3000, 2998);
#endif
