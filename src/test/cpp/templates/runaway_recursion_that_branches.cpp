// [temp.inst] Recursion without end reaches the limit on depth, even if each instantiation asks for two more.
// flags: -std=c++17 -ftemplate-depth=100
// oracle: clang-23
template <class> struct Left {};
template <class> struct Right {};

template <class Path, int Levels> void explore() {
#ifdef FIXED
  if constexpr (Levels < 10)
#endif
    explore<Left<Path>, Levels + 1>(), explore<Right<Path>, Levels + 1>();  // error: limit
}
template void explore<void, 0>();
