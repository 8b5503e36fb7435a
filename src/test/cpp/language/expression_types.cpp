// [dcl.type.decltype] Each expression has the type and value category that its rule gives.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct S { int m; mutable int u; int& r; static int s; unsigned narrow : 5; unsigned long wide : 32; long big : 40; };
extern const S cs; S make(); int i, a[3]; short h; void fn(); const int number();
#define TYPE(e, ...) static_assert(__is_same(decltype(e), __VA_ARGS__))
TYPE(cs.m, int);
TYPE((cs.m), const int&);
TYPE((cs.u), int&);
TYPE((make().m), int&&);
TYPE((make().r), int&);
TYPE((make().s), int&);
TYPE(make().*&S::m, int&&);
TYPE(+cs.narrow, int);
TYPE(+cs.wide, unsigned);
TYPE(cs.big + 0, long);
TYPE(cs.narrow << 1L, int);
TYPE((i, h), short&);
TYPE(h += 1, short&);
TYPE(h++, short);
TYPE(-h, int);
TYPE(1[a], int&);
TYPE(static_cast<int (&&)[3]>(a)[0], int&&);
TYPE(&a, int (*)[3]);
TYPE(a - a, long);
TYPE(*fn, void (&)());
TYPE(static_cast<void (&&)()>(fn), void (&)());
TYPE(number(), int);
TYPE(1u + 1L, long);
TYPE(1ul + 1LL, unsigned long long);
TYPE(1.f + 1LL, float);
TYPE(2147483648, long);
TYPE(0x80000000, unsigned);
TYPE('ab', int);
TYPE(u8"a", const char8_t (&)[2]);
TYPE((S::m), int&);
#ifndef FIXED
auto address = &cs.narrow; // error: ill-formed
#endif
// variant ill-formed: auto size = sizeof cs.narrow;
// variant ill-formed: void store() { cs.m = 1; }
// variant ill-formed: void temporary() { make().m = 1; }
// variant ill-formed: void array() { a = a; }
// variant ill-formed: void step(bool b) { ++b; }
// variant ill-formed: auto rest = 1.0 % 2;
// variant ill-formed: auto temp = &make();
// variant ill-formed: void incomplete(struct Unknown* p) { ++p; }
// variant ill-formed: bool compare = &i == &h;
// variant ill-formed: bool order = &i < nullptr;
// variant ill-formed: bool integer = &i == 1;
