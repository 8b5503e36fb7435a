// A check of a pointer is not reused across a call that frees what it points to.
// flags: -std=c++20
struct Holder {
  int* value = new int(1);
  bool owns = true;
  constexpr void dropIf(bool now) {
    if (now) { delete value; owns = false; }
  }
  constexpr ~Holder() { dropIf(owns); }
};
constexpr long walk(int when) {
  Holder holder;
  int* seen = holder.value;
  long total = 0;
  for (int i = 0; i < 60000; ++i) {
    total += *seen;
    holder.dropIf(i == when);
    total += *seen;  // error: dangling
  }
  return total;
}
static_assert(walk(-1) == 120000);
#ifndef FIXED
constexpr auto late = walk(59000);
#endif
