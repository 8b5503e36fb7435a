// [bit.cast] Padding has no value, so it cannot become part of an integer.
// flags: -std=c++20
#ifdef FIXED
struct Pair { int tag; int value; };
#else
struct Pair { char tag; int value; };
#endif
constexpr long bits = __builtin_bit_cast(long, Pair{1, 0});  // error: uninitialized-read
static_assert(bits == 1);
