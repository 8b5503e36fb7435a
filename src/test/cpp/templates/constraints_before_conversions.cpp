// [temp.deduct.general] Constraints and non-dependent conversions are checked before substitution.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> struct Hard { using type = typename T::missing; };
template <class T> requires(sizeof(T) > 4) typename Hard<T>::type guarded(T);
constexpr int guarded(...) { return 1; }
template <class T> typename Hard<T>::type converted(T, void*);
template <class T> constexpr int converted(T, long) { return 2; }
template <class T, class = typename T::first, class = typename Hard<T>::type> void ordered(T);
constexpr int ordered(...) { return 3; }
template <class T> void promised(T, char*) noexcept(Hard<T>::value);
constexpr int promised(int, int) { return 4; }
static_assert(guarded(1) == 1 && converted(1, 1) == 2 && ordered(1) == 3 && promised(1, 0) == 4);
template <class T> struct Wrapper { Wrapper(const Wrapper&) = default; template <class U> requires(!__is_same(U, Wrapper)) && __is_constructible(T, U) Wrapper(U); };
static_assert(__is_constructible(Wrapper<Wrapper<int>>, int) && __is_constructible(Wrapper<int>, Wrapper<int>&));
