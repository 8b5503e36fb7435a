// [class.union] construct_at can begin a union member, but not a part of one that is inactive.
// flags: -std=c++20
#include <memory>
struct Pair { int first, second; };
union Slot { char tag; Pair pair; };
constexpr int fill() {
  Slot slot{'x'};
#ifdef FIXED
  std::construct_at(&slot.pair);
#endif
  std::construct_at(&slot.pair.first, 4);  // error: inactive-union-member
  return slot.pair.first;
}
static_assert(fill() == 4);
