// One compiled function both casts back to a union from void* and changes its active member.
// flags: -std=c++26
union Number { int whole; long wide; };
constexpr long rewrite(void* place, int value) {
  Number* number = static_cast<Number*>(place);
  number->whole = value;
  number->wide = number->whole + 1;
  return number->wide;
}
constexpr long walk() {
  Number* number = new Number{};
  long total = 0;
  for (int i = 0; i < 60000; ++i) total += rewrite(number, i);
  delete number;
  return total;
}
static_assert(walk() == 1800030000);
