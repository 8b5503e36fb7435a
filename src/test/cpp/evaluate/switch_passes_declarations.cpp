// [stmt.switch] A jump may pass a declaration without an initialiser, and may land inside a loop.
// flags: -std=c++20
constexpr int pick(int which) {
  switch (which) {
    int shared;
    case 0: shared = 10; return shared;
    case 1: shared = 20; [[fallthrough]];
    case 2: return which == 1 ? shared + 1 : 0;
    default: break;
  }
  return -1;
}
static_assert(pick(0) == 10 && pick(1) == 21 && pick(2) == 0 && pick(3) == -1);

constexpr int unrolled(int count) {
  int done = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
    case 0: do { ++done;
    case 2: ++done;
    case 1: ++done;
    } while (--rounds > 0);
  }
  return done;
}
static_assert(unrolled(7) == 7 && unrolled(9) == 9 && unrolled(2) == 2);
