// [stmt.ambig], [expr.prim.id.dtor] What only looks like a declaration.
// flags: -std=c++17
// oracle: g++-12 clang-23
struct Holder { constexpr Holder(int) {} };
template <int N> constexpr int value() { return N; }
constexpr bool done() { return false; }
constexpr int run() {
  Holder(value<0>());
  for (; bool(done());) return 1;
  return 2;
}
static_assert(run() == 2);
struct Ending { ~Ending(); void end() { Ending::~Ending(); } };
