// [basic.indet] An object has no value until one is stored.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Pair { int a, b; };
static_assert([] { Pair p; p.a = 1; int* q = &p.b; *q = 2; return p.a + p.b; }() == 3);
#ifndef FIXED
constexpr int a = [] { int n; n += 1; return 0; }(); // error: uninitialized-read
#endif
// variant uninitialized-read: constexpr int b = [] { Pair p; p.a = 1; Pair q = p; return q.b; }();
// variant uninitialized-read: constexpr int c = [] { int n = n; return 0; }();
// variant uninitialized-read: constexpr int d = [] { for (int i = 0;; ++i) { int n; if (i) return n; n = 1; } }();
// variant uninitialized-read: constexpr int e = [] { int n; return [n] { return 0; }(); }();
// variant uninitialized-read: constexpr int f = [] { struct { int a : 2, b : 2; } s; s.a = 1; return s.b; }();
// variant uninitialized-read: constexpr Pair g = [] { Pair p; p.a = 1; return p; }();
// variant uninitialized-read: constexpr bool h = [] { int* p; return p == p; }();
// variant uninitialized-read: constexpr int i = [] { Pair p{p.b, 1}; return 0; }();
// variant uninitialized-read: constexpr int j = [] { int n; return [](int) { return 0; }(n); }();
// variant uninitialized-read: constexpr int k = [] { int a[2]; a[0] = 1; auto [x, y] = a; return y; }();
// variant uninitialized-read: constexpr int l = [] { char s[3]; s[0] = 'a'; return __builtin_strlen(s); }();
