// [temp.param] A constrained parameter pack whose constraint names an outer pack expands the two together.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T, class U> concept Same = __is_same(T, U);
template <class... Ts> struct Row {
  static constexpr int invented(Same<Ts> auto... cells) { return sizeof...(cells); }
  template <Same<Ts>... Us> static constexpr int written(Us... cells) { return sizeof...(cells); }
};
static_assert(Row<int, char>::invented(1, 'a') == 2 && Row<int, char>::written(1, 'a') == 2 && Row<>::invented() == 0);
template <class R, class... Us> concept Takes = requires(Us... cells) { R::invented(cells...); };
static_assert(!Takes<Row<int, char>, char, int> && !Takes<Row<int, char>, int, int>);
template <class... Ts> struct Values { template <Same<Ts> auto... Vs> static constexpr int count = sizeof...(Vs); };
static_assert(Values<int, char>::count<1, 'a'> == 2);
