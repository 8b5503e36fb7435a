// Packs that expand outer packs, placeholders in partial ordering, and members declared through typedefs.
// flags: -std=c++20
// oracle: g++-12 clang-23
template <class... T> struct Outer {
  template <template <T> class... Holders, class Last> struct Inner { static constexpr int size = sizeof...(Holders) + sizeof(Last); };
};
template <int> struct ByInt;
template <char> struct ByChar;
static_assert(Outer<int, char>::Inner<ByInt, ByChar, short>::size == 4);

template <auto> constexpr int depth = 0;
template <auto* pointer> constexpr int depth<pointer> = 1;
template <auto** pointer> constexpr int depth<pointer> = 2;
int number, *pointer;
static_assert(depth<1> == 0 && depth<&number> == 1 && depth<&pointer> == 2);

using Getter = int();
using Reader = int() const;
template <class T> struct Sized {
  static constexpr Getter size;
  constexpr Reader twice;
};
template <class T> constexpr int Sized<T>::size() { return sizeof(T); }
template <class T> constexpr int Sized<T>::twice() const { return 2 * size(); }
static_assert(Sized<short>().twice() == 4);
