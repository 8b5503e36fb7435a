// [expr.new] A new-expression finds its allocation function in the class first.
// flags: -std=c++20
// oracle: g++-16 clang-23

using Size = decltype(sizeof 0);
struct Pooled { static void* operator new(Size, int pool); static void operator delete(void*); };
struct Stack { void* operator new(Size) = delete; };
Pooled *pooled = new (1) Pooled, *global = ::new Pooled, *many = new Pooled[2];
static_assert(__is_same(decltype(new int[2][3]), int (*)[3]) && __is_same(decltype(new const auto(1L)), const long*));
static_assert(__is_same(decltype(new (int (*[2])())), int (**)()) && __is_same(decltype(new int*[2]), int**));
constexpr int deduced() { int* p = new int[]{1, 2, 3}; char* s = new char[]{"ab"}; int n = p[2] + s[2]; delete[] p; delete[] s; return n; }
static_assert(deduced() == 3);
#ifndef FIXED
Pooled* hidden = new Pooled; // error: ill-formed
#endif
// variant ill-formed: Stack* stack = new Stack;
// variant ill-formed: auto reference = new int&;
// variant ill-formed: auto constant = new const int;
// variant ill-formed: auto real = new int[1.5];
// variant ill-formed: void drop(int n) { delete n; }
// variant ill-formed: struct Kept { void operator delete(void*) = delete; }; void drop(Kept* k) { delete k; }
// variant ill-formed: struct Bad { int operator new(Size); };
// variant ill-formed: namespace inner { void* operator new(Size, int); }
