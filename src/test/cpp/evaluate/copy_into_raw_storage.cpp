// [basic.life] std::copy assigns, so its destination must already hold objects.
// flags: -std=c++20
#include <algorithm>
#include <memory>
constexpr int duplicate() {
  const int source[] = {1, 2};
  std::allocator<int> allocator;
  int* storage = allocator.allocate(2);
#ifdef FIXED
  for (int i = 0; i < 2; ++i) std::construct_at(storage + i);
#endif
  std::copy(source, source + 2, storage);  // error: dangling
  int last = storage[1];
  allocator.deallocate(storage, 2);
  return last;
}
static_assert(duplicate() == 2);
