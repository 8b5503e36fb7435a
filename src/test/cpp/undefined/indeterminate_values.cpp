// [basic.indet] An object has no value until one is stored.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Pair { int a, b; };
static_assert([] { Pair p; p.a = 1; int* q = &p.b; *q = 2; return p.a + p.b; }() == 3);
#ifndef FIXED
constexpr int a = [] { int n; n += 1; return 0; }(); // error: uninitialized-read
#endif
