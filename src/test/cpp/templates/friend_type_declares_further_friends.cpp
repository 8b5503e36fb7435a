// [temp.inst] A friend is declared only once its type is known, even if finding that type declares others of its name.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

# 5 "library.h" 3
template <int N> struct Slot { friend constexpr auto owner(Slot); };
template <class T> struct Registered {
  template <int N = 0> static constexpr int vacant() {
    if constexpr (requires { owner(Slot<N>{}); }) return vacant<N + 1>();
    else return N;
  }
  static constexpr int number = vacant();
  friend constexpr auto owner(Slot<number>) { return T(); }
};
# 15 "user.cpp"
static_assert(Registered<char>::number == 0 && Registered<long>::number == 1);
static_assert(sizeof(owner(Slot<1>{})) == sizeof(long));
