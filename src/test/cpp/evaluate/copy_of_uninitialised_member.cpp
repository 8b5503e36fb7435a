// [basic.indet] A trivial copy reads every member, and only unsigned char may be indeterminate.
// flags: -std=c++20
struct Buffer {
  int used;
#ifdef FIXED
  unsigned char items[4];
#else
  int items[4];
#endif
};
constexpr int copied() {
  Buffer buffer;
  buffer.used = 0;
  Buffer copy = buffer;  // error: uninitialized-read
  return copy.used;
}
static_assert(copied() == 0);
