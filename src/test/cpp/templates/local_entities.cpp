// [temp.inst] Local classes, lambdas and statics belong to each instantiation.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> constexpr auto make(T seed) {
    enum Size { size = sizeof(T) };
    struct Local { T value; struct Inner { int n = size; }; constexpr int get() const { return value + Inner().n + later(); } static constexpr int later() { return 1; } };
    union { T one; char two; };
    one = seed;
    return Local{one};
}
static_assert(make(1).get() == 6 && make(1L).get() == 10 && !__is_same(decltype(make(1)), decltype(make(1L))));
template <class T> constexpr auto closure = [](T t) { return [t]<class U>(U u) { if constexpr (sizeof(U) > sizeof(T)) return u; else return t; }; };
static_assert(closure<int>(1)(2L) == 2 && closure<int>(1)('a') == 1);
template <int... N> struct Indexes {};
template <int... N> constexpr int matrix(Indexes<N...> outer) {
    return ([&]<int... M>(Indexes<M...>) { return N * (M + ...); }(outer) + ...);
}
static_assert(matrix(Indexes<1, 2, 3>()) == 36);
template <class T> struct Holder { static constexpr auto size = [] { return sizeof(T); }(); using Type = decltype([] { return T(); }()); };
static_assert(Holder<short>::size == 2 && __is_same(Holder<char>::Type, char));
constexpr int generic() { const int k = 3; int n = 4; return [=](auto a) { return [=](auto b) { int array[k] = {}; return a + b + n + array[0]; }; }(1)(2); }
static_assert(generic() == 7);
template <class T> constexpr int declares() { constexpr int helper(T); using std_size = decltype(sizeof 0); return helper(T()) + std_size(0); }
constexpr int helper(int) { return 5; }
static_assert(declares<int>() == 5);
