// Calls that had never run when their loop was compiled work, also once they become the usual case.
// flags: -std=c++20
struct Shape { constexpr virtual int sides() const = 0; };
struct Square : Shape { constexpr int sides() const override { return 4; } };
struct Triangle : Shape { constexpr int sides() const override { return 3; } };
template <int N> constexpr int scaled(int n) { return n * N; }
constexpr long walk() {
  Square square;
  Triangle triangle;
  long total = 0;
  for (int i = 0; i < 100000; ++i) {
    const Shape& shape = i < 50000 ? static_cast<const Shape&>(square) : triangle;
    total += i < 70000 ? scaled<1>(shape.sides()) : scaled<10>(shape.sides());
  }
  return total;
}
static_assert(walk() == 50000 * 4 + 20000 * 3 + 30000 * 30);
