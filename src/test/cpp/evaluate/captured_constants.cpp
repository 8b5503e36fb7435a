// [expr.prim.lambda.capture] A capture default takes the constants that the body odr-uses, and only those.
// flags: -std=c++20
// oracle: clang-23
constexpr int read(const int& value) { return value; }  // error: dangling

constexpr bool keepsAddresses() {
  const int limit = 5;
  auto copying = [=] { return &limit; };
  auto copy = copying;
  return [&] { return &limit; }() == &limit && [&](auto) { return [&] { return &limit; }(); }(0) == &limit && copying() != copy() &&
         sizeof copying == sizeof limit;
}
static_assert(keepsAddresses());

consteval bool keepsThemWhenImmediate() {
  const int limit = 5;
  return [&](auto) { return &limit; }(0) == &limit;
}
static_assert(keepsThemWhenImmediate());

constexpr int onlyReads(int given) {
  constexpr int size = 2;
  auto plain = [=] { return size + 1; };
  static_assert(sizeof plain == 1);
  constexpr auto generic = [&](auto) { int sum = size + 1; return sum; };
  auto bounds = [&](auto) { int cells[size] = {}; static_assert(size == 2); return cells[1]; };
  static_assert(sizeof bounds == 1);
  auto mixed = [=] { const int trial = given; return trial + read(size); };
  return plain() + generic(0) + bounds(0) + mixed();
}
static_assert(onlyReads(10) == 18);

constexpr auto later() {
  const int limit = 5;
#ifdef FIXED
  return [=] { return read(limit); };
#else
  return [&] { return read(limit); };
#endif
}
static_assert(later()() == 5);
