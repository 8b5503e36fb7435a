// [temp.inst] Bodies that are instantiated at the end of the unit count towards the depth too.
// flags: -std=c++17
// oracle: g++-12 clang-23
template <int N> void descend() {
#ifdef FIXED
  if constexpr (N < 500)
#endif
    descend<N + 1>();  // error: limit
}
void start() { descend<0>(); }
