// Naive recursion on numbers finishes, because costly results are remembered.
// flags: -std=c++20
constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static_assert(fibonacci(90) == 2880067194370816120);

constexpr long paths(int across, int down) {
  return across == 0 || down == 0 ? 1 : paths(across - 1, down) + paths(across, down - 1);
}
static_assert(paths(30, 30) == 118264581564861424);

constexpr long compositions(int n) {
  long count = n == 0;
  while (n > 0) count += compositions(--n);
  return count;
}
static_assert(compositions(60) == 1L << 59);
