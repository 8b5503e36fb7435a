// [expr.add] A pointer moves only within its own array, or one past it.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Pair { int a, b; int rest[2]; };
struct Base { int n; }; struct Derived : Base { int m; };
constexpr Pair pair{}, pairs[2]{};
constexpr int grid[2][2]{};
constexpr Derived derived[2]{};
static_assert(&pair.a + 1 - &pair.a == 1 && (int*)nullptr + 0 == nullptr && &pair.a < &pair.b && grid + 2 > grid);
#ifndef FIXED
constexpr int a = *(&pair.a + 1); // error: out-of-bounds
#endif
