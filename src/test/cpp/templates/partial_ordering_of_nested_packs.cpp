// A template argument list without a trailing pack is more specialised than one with it.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23
template <int...> struct List {};
template <int Last> constexpr int sum(List<Last>) { return Last; }
template <int First, int... Rest> constexpr int sum(List<First, Rest...>) { return First + sum(List<Rest...>()); }
static_assert(sum(List<1, 2, 3>()) == 6);
