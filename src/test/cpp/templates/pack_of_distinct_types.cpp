// Clang's __builtin_dedup_pack keeps the first of each type.
// flags: -std=c++20
// oracle: clang-23

template <class...> struct List {};
template <class... Ts> using Distinct = List<__builtin_dedup_pack<Ts...>...>;
template <class... Ts> Distinct<Ts...> distinct(Ts...);
static_assert(__is_same(Distinct<int, char, int, const int, char>, List<int, char, const int>) && __is_same(Distinct<>, List<>));
static_assert(__is_same(decltype(distinct(1, 2, 'a')), List<int, char>));
