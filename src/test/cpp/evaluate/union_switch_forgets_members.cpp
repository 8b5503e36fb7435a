// [class.union] A member that becomes active again starts uninitialised.
// flags: -std=c++20
struct Pair { int first, second; };
union Slot { Pair pair; char tag; };
constexpr int reuse() {
  Slot slot{.pair = {1, 2}};
  slot.tag = 'x';
  slot.pair.first = 3;
#ifdef FIXED
  slot.pair.second = 2;
#endif
  return slot.pair.second;  // error: uninitialized-read
}
static_assert(reuse() == 2);
