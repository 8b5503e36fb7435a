// [temp.variadic] Packs expand together, nest, and fold.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class...> struct List {}; template <class, class> struct Pair {}; template <int...> struct Numbers {};
template <class... A> struct Zip { template <class... B> using With = List<Pair<A, B>...>; template <class... B> using Cross = List<List<A, B...>...>; };
static_assert(__is_same(Zip<int, char>::With<long, bool>, List<Pair<int, long>, Pair<char, bool>>));
static_assert(__is_same(Zip<int, char>::Cross<long, bool>, List<List<int, long, bool>, List<char, long, bool>>));
template <int... N> constexpr int leftFold = (100 - ... - N);
template <int... N> constexpr int rightFold = (N - ... - 100);
template <bool... B> constexpr bool all = (B && ...);
template <bool... B> constexpr bool any = (... || B);
static_assert(leftFold<1, 2> == 97 && rightFold<1, 2> == 99 && all<> && !any<> && any<false, true>);
template <class... T> constexpr int sum(T... t) { return (0 + ... + t); }
template <class... T> constexpr int nested(T... t) { return sum(sum(t...) * t...); }
template <class... T> constexpr int lambdas(T... t) { return sum([=] { return t + sizeof...(t); }()...); }
static_assert(nested(1, 2, 3) == 36 && lambdas(1, 2) == 7 && lambdas() == 0);
template <class... T> struct Values { template <T... V> static constexpr int total = (V + ...); };
static_assert(Values<int, char>::total<1, 2> == 3);
template <class... B> struct Bases : B... { constexpr Bases(B... b) : B(b)... {} };
template <class... T, class U> constexpr int leading(T..., U) { return sizeof...(T); }
template <class... T> constexpr int extended(T...) { return sizeof...(T); }
static_assert(leading<int, int>(1, 2, 3) == 2 && leading(1) == 0 && extended<int>(1, 2, 3) == 3);
template <class... T> using Count = Numbers<sizeof...(T)>;
template <class... T> Count<int, T..., T...> count(T...);
static_assert(__is_same(decltype(count(1, 2)), Numbers<5>));
template <class... T> struct alignas(T...) Aligned { char c; };
static_assert(alignof(Aligned<short, long>) == 8);
#ifndef FIXED
template <class... T> void unexpanded(T... t) { sum(t); } // error: ill-formed
#endif
// variant ill-formed: template <class T> void noPack(T t) { sum(t...); }
// variant ill-formed: template <int... N> constexpr int plus = (N + ...); int empty = plus<>;
// variant ill-formed: template <class... T> struct Field { T member; };
