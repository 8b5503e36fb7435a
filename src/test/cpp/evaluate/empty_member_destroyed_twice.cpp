// [basic.life] An empty object has a lifetime, which replacing its enclosing object begins again.
// flags: -std=c++20
#include <memory>
struct Tag { constexpr ~Tag() {} };
struct Entry { int key; Tag tag; };
constexpr int run() {
  Entry entry{};
  entry.tag.~Tag();
#ifdef FIXED
  std::construct_at(&entry);
#endif
  return 1;  // error: dangling
}
static_assert(run() == 1);
