// [temp.constr.normal] An argument of a concept-id is substituted only into the atoms that use it.
// flags: -std=c++20
// oracle: g++-12
template <class T, int N> concept Small = sizeof(T) == 1 || N > 0;
template <class T, class... More> concept Tiny = sizeof(T) == 1 || sizeof...(More) == 1;
template <class T, class... More> concept Forwarded = Tiny<T, More...>;

template <class T> requires Small<T, T::value> constexpr bool byValue(int) { return true; }
template <class T> constexpr bool byValue(...) { return false; }
template <class... T> requires Forwarded<char, typename T::type...> constexpr bool unused(int) { return true; }
template <class... T> requires Forwarded<int, typename T::type...> constexpr bool used(int) { return true; }
template <class... T> constexpr bool used(...) { return false; }

static_assert(byValue<char>(0) && !byValue<int>(0));
static_assert(unused<int>(0) && !used<int>(0));
