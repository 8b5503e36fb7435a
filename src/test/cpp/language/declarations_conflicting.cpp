// [basic.link] Redeclarations of a name must agree.
// flags: -std=c++20
// oracle: g++-16 clang-23

extern int table[];
int table[3];
extern int table[];
static_assert(sizeof table == 12);
void f(int, int = 2);
void f(const int = 1, int);
void g(int[3]); void g(int*) {}
typedef int Number; typedef int Number; using Number = int;
struct Same; typedef struct Same Same;
namespace space { void declared(); } namespace alias = space; namespace alias = space;
void alias::declared() {}
#ifndef FIXED
long f(int, int); // error: ill-formed
#endif
// variant ill-formed: void gap(int = 1, int);
// variant ill-formed: void g(int[]) {}
// variant ill-formed: extern long table[3];
// variant ill-formed: int table[3];
// variant ill-formed: typedef long Number;
// variant ill-formed: int g;
// variant ill-formed: int space;
// variant ill-formed: void space::undeclared() {}
// variant ill-formed: struct Defined {}; struct Defined {};
// variant ill-formed: constexpr void f(int, int);
// variant ill-formed: struct Member { void m(); void m(); };
// variant ill-formed: struct Out { void m(); }; void Out::m() const {}
// variant ill-formed: namespace other { void space::declared() {} }
// variant ill-formed: void main() {}
