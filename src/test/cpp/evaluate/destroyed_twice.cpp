// [basic.life] An object that was destroyed explicitly must be replaced before its scope ends.
// flags: -std=c++20
#include <memory>
struct Handle { int id; constexpr ~Handle() {} };
constexpr int reset() {
  Handle handle{1};
  handle.~Handle();
#ifdef FIXED
  std::construct_at(&handle, Handle{2});
#endif
  return 2;  // error: dangling
}
static_assert(reset() == 2);
