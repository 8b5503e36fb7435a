// [class.temporary], [stmt.jump] Objects end in reverse order on every way out, and only if they were constructed.
// flags: -std=c++20
struct Mark {
  long& log;
  int digit;
  constexpr ~Mark() { log = log * 10 + digit; }
  constexpr bool holds() const { return true; }
};
constexpr long conditional(bool left) {
  long log = 0;
  bool result = left ? Mark{log, 1}.holds() : Mark{log, 2}.holds() && Mark{log, 3}.holds();
  return result ? log : -1;
}
static_assert(conditional(true) == 1 && conditional(false) == 32);

constexpr long jumps() {
  long log = 0;
  for (int i = 1; Mark{log, 9}.holds(); ++i) {
    const Mark& extended = Mark{log, i};
    if (i == 1) continue;
    Mark pair[] = {{log, 5}, {log, 6}};
    if (extended.digit == 2) break;
  }
  return log;
}
static_assert(jumps() == 919652);

struct Whole : Mark {
  Mark first, second;
  constexpr ~Whole() { if (digit) return; log = -1; }
};
constexpr long members() {
  long log = 0;
  { Whole whole{{log, 1}, {log, 2}, {log, 3}}; }
  return log;
}
static_assert(members() == 321);
