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
