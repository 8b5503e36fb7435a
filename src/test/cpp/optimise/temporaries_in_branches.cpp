// [class.temporary] A temporary in one branch lasts to the end of the full expression, and no longer.
// flags: -std=c++20
// oracle: clang-23
struct Pair { int first, second; };
constexpr const int* deepest(const Pair& pair, int depth) { return depth ? deepest(pair, depth - 1) : &pair.second; }
constexpr int outside = 5;

constexpr int total(int count, int late) {
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    const int* kept = nullptr;
    sum += *(kept = i % 3 == 0 ? deepest({i, 1}, 9) : i % 3 == 1 ? deepest({i, 2}, 9) : &outside);
    if (i == late) sum += *kept;  // error: dangling
  }
  return sum;
}
static_assert(total(3000, 2999) == 8005);
#ifndef FIXED
constexpr int too_late = total(3000, 2998);
#endif
