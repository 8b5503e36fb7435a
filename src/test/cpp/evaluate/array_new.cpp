// [expr.new] Arrays of run-time length, with leading initialisers, strings and class elements.
// flags: -std=c++20
struct Counted { int* live = nullptr; constexpr ~Counted() { if (live) --*live; } };
constexpr int sum(int length) {
  int* numbers = new int[length]{1, 2};
  char* text = new char[length]{"ab"};
  auto* rows = new int[length][2]();
  int live = 1;
  Counted* counted = new Counted[length];
  counted[length - 1].live = &live;
  int total = numbers[1] + numbers[length - 1] + text[1] + text[length - 1] + rows[length - 1][1];
  delete[] counted;
  delete[] rows;
  delete[] text;
  delete[] numbers;
  delete[] new int[0];
  return total + live;
}
static_assert(sum(5) == 2 + 'b');
