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
