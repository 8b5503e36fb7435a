// [basic.life] Nothing that refers to a dead object may be used.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Cell { int n = 1; constexpr int get() const { return 1; } constexpr const Cell& self() const { return *this; } };
struct Refers { const int& r; };
constexpr int one = 1;
constexpr auto closure(int n) { return [&] { return n; }; }
constexpr const int* parameter(int n) { return &n; }
static_assert(Cell().self().n == 1 && Refers{one}.r == 1);
#ifndef FIXED
constexpr int a = [] { const Cell& c = Cell().self(); return c.n; }(); // error: dangling
#endif
