// [dcl.meaning] Declarators nest, and what can be a declaration is one.
// flags: -std=c++20
// oracle: g++-16 clang-23

int (*(*table[2])(int))[3];
static_assert(__is_same(decltype(table), int (*(*[2])(int))[3]));
struct Timer { Timer(); Timer(int); int n; };
Timer vexing(Timer()), named(int(x)), object((Timer()));
static_assert(__is_same(decltype(vexing), Timer(Timer (*)())) && __is_same(decltype(named), Timer(int)));
static_assert(__is_same(decltype(object), Timer));
using Reference = int&; using Function = int() const; using Array = int[2];
static_assert(__is_same(Reference&&, int&) && __is_same(const Reference, int&) && __is_same(const Array, const int[2]));
struct Typed { Function get; };
static_assert(__is_same(decltype(&Typed::get), int (Typed::*)() const));
long unsigned typedef int long Shuffled;
auto trailing(int n) -> auto (*)(decltype(n)) -> long;
static_assert(__is_same(Shuffled, unsigned long long) && __is_same(decltype(trailing(0)(0)), long));
void statements(int y) { Timer(a); a.n = 1; Timer(y).n; int(b), (*c) = &b; Timer(d)[2]; }
#ifndef FIXED
int& references[2] = {}; // error: ill-formed
#endif
// variant ill-formed: int&* pointer;
// variant ill-formed: int returnsArray()[2];
// variant ill-formed: int returnsFunction()();
// variant ill-formed: void voids[2];
// variant ill-formed: void takes(void, int);
// variant ill-formed: Function free;
// variant ill-formed: int qualified() const;
// variant ill-formed: int negative[-1];
// variant ill-formed: long long long three;
// variant ill-formed: static extern int both;
// variant ill-formed: mutable int loose;
// variant ill-formed: virtual void alone();
// variant ill-formed: explicit void notConstructor();
// variant ill-formed: friend void nobody();
// variant ill-formed: struct M { mutable const int n; };
// variant ill-formed: auto nothing;
// variant ill-formed: int inner[2][];
// variant ill-formed: typedef int initialised = 1;
// variant ill-formed: void local() { void nested() {} }
// variant ill-formed: struct InClass { static int n = 1; };
// variant ill-formed: struct InClass { auto n = 1; };
// variant ill-formed: void local() { struct L { static int n; }; }
// variant ill-formed: void local() { struct L { template <class> void f(); }; }
// variant ill-formed: void parameter(static int a);
