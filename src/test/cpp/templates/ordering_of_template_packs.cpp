// [temp.deduct.partial] A fixed argument list is more specialised than one that ends in a pack.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class...> struct List {};
template <template <class...> class C, class T, class... Rest> constexpr int f(C<T, Rest...>) { return 1; }
template <template <class...> class C, class T> constexpr int f(C<T>) { return 2; }
static_assert(f(List<int>()) == 2 && f(List<int, int>()) == 1);
template <class T, class... Rest> constexpr int g(List<T, Rest...>) { return 1; }
template <class T> constexpr int g(List<T>) { return 2; }
static_assert(g(List<int>()) == 2);
