// [temp.local] A function parameter is no template parameter, even after an auto parameter, so its name can be used again.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

constexpr int twice(auto, int size) {
  struct { int size; } copy{size};
  return copy.size + size;
}
static_assert(twice('a', 2) == 4);
