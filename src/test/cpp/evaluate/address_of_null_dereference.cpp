// [expr.unary.op] Indirection through a null pointer is undefined even if nothing is accessed.
// flags: -std=c++20
constexpr bool same(const int* pointer) {
  return &*pointer == pointer;  // error: null-dereference
}
constexpr int numbers[2] = {};
static_assert(same(numbers));
#ifndef FIXED
static_assert(same(nullptr));
#endif
