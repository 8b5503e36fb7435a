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
// variant out-of-bounds: constexpr bool b = &pair.a + 2;
// variant out-of-bounds: constexpr int c = pairs[0].rest[2];
// variant out-of-bounds: constexpr int d = pair.rest[-1];
// variant out-of-bounds: constexpr auto e = grid[0] + 3;
// variant out-of-bounds: constexpr auto f = &(pairs + 2)->a;
// variant out-of-bounds: constexpr auto g = grid[2][0];
// variant out-of-bounds: constexpr auto h = pair.rest + (1ul << 62);
// variant out-of-bounds: constexpr auto i = pair.rest + 1 + -1ul;
// variant out-of-bounds: constexpr char j = "ab"[3];
// variant out-of-bounds: constexpr const Base* k = derived + 2;
// variant out-of-bounds: constexpr const int& l = pair.rest[2];
// variant out-of-bounds: constexpr int m = [] { int* p = new int[0]; int n = *p; delete[] p; return n; }();
// variant out-of-bounds: constexpr auto w = pair.rest + (__int128(1) << 64);
// variant null-dereference: constexpr auto n = (int*)nullptr + 1;
// variant null-dereference: constexpr auto o = &((Pair*)nullptr)->b;
// variant null-dereference: constexpr int p = pair.*(int Pair::*)nullptr;
// variant null-dereference: constexpr int q = ((int (*)())nullptr)();
// variant null-dereference: struct M { constexpr int f() { return 1; } }; constexpr int r = ((M*)nullptr)->f();
// variant null-dereference: constexpr int x = [] { int* p = nullptr; int& r = *p; return 0; }();
// variant unrelated-pointers: constexpr auto s = &pair.b - &pair.a;
// variant unrelated-pointers: constexpr auto t = grid[1] - grid[0];
// variant unrelated-pointers: constexpr bool u = &pair < pairs;
// variant unrelated-pointers: constexpr bool v = &pair + 1 == pairs;
// variant unrelated-pointers: constexpr auto y = &pairs[1].a - &pairs[0].a;
// variant bad-cast: constexpr Base base{}; constexpr auto z = static_cast<const Derived*>(&base);
// variant bad-cast: constexpr Base base{}; constexpr int z = base.*static_cast<int Base::*>(&Derived::m);
