// [class.union] Assignment begins a member only while the union itself is alive.
// flags: -std=c++20
#include <memory>
union Number { int whole; float real; };
constexpr int run() {
  Number number{1};
#ifdef FIXED
  std::destroy_at(&number.whole);
#else
  std::destroy_at(&number);
#endif
  number.real = 2;  // error: dangling
  return 1;
}
static_assert(run() == 1);
