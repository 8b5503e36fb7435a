// A function too long for one JVM method keeps its variables, objects and checks from piece to piece.
// flags: -std=c++20
#define TEN(x) x x x x x x x x x x
#define ROUND cells[(seed + step) & 7] += cells[step & 7] ^ step; if (++step == stop) stopped = true;
constexpr unsigned stir(unsigned seed, unsigned stop, int last) {
  unsigned cells[8] = {seed}, step = 0;
  bool stopped = false;
  TEN(TEN(ROUND ROUND))
  if (stopped) return step;
  return cells[last];  // error: out-of-bounds
}
constexpr unsigned looped(unsigned seed, unsigned stop) {
  unsigned cells[8] = {seed};
  for (unsigned step = 0; step < 200; ++step) cells[(seed + step) & 7] += cells[step & 7] ^ step;
  return stop <= 200 ? 200 : cells[7];
}
constexpr bool agrees(unsigned faulty) {
  for (unsigned seed = 0; seed < 900; ++seed) {
    if (stir(seed, seed + 1, seed == faulty ? 8 : 7) != looped(seed, seed + 1)) return false;
  }
  return true;
}
static_assert(agrees(1000));
#ifndef FIXED
constexpr bool late = agrees(890);
#endif
