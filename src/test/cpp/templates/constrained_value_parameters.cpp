// [temp.param] The constraint on a value parameter's placeholder tells templates apart, and orders them.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> concept Small = sizeof(T) < 4;
template <class T> concept Byte = Small<T> && sizeof(T) == 1;
template <class T> concept Large = sizeof(T) > 4;
struct Sizes {
  template <auto V> static constexpr int of() { return 0; }
  template <Small auto V> static constexpr int of() { return 1; }
  template <Byte auto V> static constexpr int of() { return 2; }
  template <Large auto V> static constexpr int of();
};
template <Large auto V> constexpr int Sizes::of() { return 3; }
static_assert(Sizes::of<1>() == 0 && Sizes::of<short(1)>() == 1 && Sizes::of<'a'>() == 2 && Sizes::of<1L>() == 3);
template <auto V> constexpr int kind = 0;
template <Small auto V> constexpr int kind<V> = 1;
template <Large auto V> constexpr int kind<V> = 2;
static_assert(kind<1> == 0 && kind<'a'> == 1 && kind<1L> == 2);
