// [expr.delete] Storage is freed once, whole, and the way it was obtained.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <memory>
struct Base { int n; }; struct Derived : Base {};
using Allocator = std::allocator<int>;
static_assert([] { int* p = Allocator().allocate(2); std::construct_at(p + 1, 3); int n = p[1]; Allocator().deallocate(p, 2); return n; }() == 3);
#ifndef FIXED
constexpr int a = [] { int* p = new int; delete p; delete p; return 0; }(); // error: bad-delete
#endif
// variant bad-delete: constexpr int b = [] { int n; delete &n; return 0; }();
// variant bad-delete: constexpr int c = [] { delete[] (new int[2] + 1); return 0; }();
// variant bad-delete: constexpr int d = [] { delete[] new int; return 0; }();
// variant bad-delete: constexpr int e = [] { delete static_cast<Base*>(new Derived); return 0; }();
// variant bad-delete: constexpr int f = [] { delete &(new Base)->n; return 0; }();
// variant bad-delete: constexpr int g = [] { delete Allocator().allocate(1); return 0; }();
// variant bad-delete: constexpr int h = [] { Allocator().deallocate(new int, 1); return 0; }();
// variant leak: constexpr int j = [] { Allocator().allocate(0); return 0; }();
// variant out-of-bounds: constexpr int k = [] { int n = 1; delete[] new int[n]{1, 2}; return 0; }();
// variant out-of-bounds: constexpr int l = [] { int n = -1; delete[] new int[n]; return 0; }();
struct Virtual { constexpr virtual ~Virtual() {} };
struct Pooled : Virtual { constexpr ~Pooled() {} static void operator delete(void*) {} };
static_assert([] { ::delete static_cast<Virtual*>(new Pooled); return true; }());
// variant not-constant: constexpr int m = [] { delete static_cast<Virtual*>(new Pooled); return 0; }();
