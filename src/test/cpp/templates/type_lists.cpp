// [temp.alias] Alias templates and packs compute with lists of types.
// flags: -std=c++20
// oracle: g++-16 clang-23

using Size = decltype(sizeof 0);
template <class...> struct List {}; template <Size...> struct Indexes {}; template <class T> struct Is { using type = T; };
template <template <class...> class F, class... A> struct Defer { using type = F<A...>; };
template <class A, class B> using Second = B;
static_assert(__is_same(Defer<Second, int, char>::type, char));
template <class... A, class... B> List<A..., B...> operator+(List<A...>, List<B...>);
template <bool> struct If { template <class A, class> using type = A; };
template <> struct If<false> { template <class, class B> using type = B; };
template <class... T> using Wide = decltype((List<>() + ... + typename If<(sizeof(T) > 2)>::template type<List<T>, List<>>()));
static_assert(__is_same(Wide<char, int, short, long>, List<int, long>));
template <Size, class T> struct Slot {};
template <class, class...> struct Slots;
template <Size... I, class... T> struct Slots<Indexes<I...>, T...> : Slot<I, T>... {};
template <Size I, class T> Is<T> select(Slot<I, T>*);
static_assert(__is_same(decltype(select<1>((Slots<Indexes<0, 1>, int, char>*)0))::type, char));
template <Size> using Skipped = const void*;
template <Size... I> struct Skip { template <class T> static T at(Skipped<I>..., T*, ...); };
static_assert(__is_same(decltype(Skip<0, 1>::at((int*)0, (char*)0, (long*)0, (bool*)0)), long));
template <class... T> using Last = decltype((Is<T>(), ...))::type;
template <class... T> using Pointers = void(T*...);
template <class... T> struct Functions { template <class... U> using Each = List<T(U...)...>; };
static_assert(__is_same(Last<int, char>, char) && __is_same(Pointers<int, char>, void(int*, char*)));
static_assert(__is_same(Functions<int, char>::Each<long>, List<int(long), char(long)>));
template <class... A, class... B> constexpr int pairs(List<List<A, B>...>) { return (sizeof(A) + ...) * 100 + (sizeof(B) + ...); }
static_assert(pairs(List<List<int, char>, List<long, short>>()) == 1203);
template <class... T, Size... N> constexpr Size lengths(const T (&... arrays)[N]) { return (N + ...); }
static_assert(lengths("a", u"bc") == 5);
template <class T> struct Head; template <class H, class... R> struct Head<List<H, R...>> { static constexpr int n = 1; };
template <class H> struct Head<List<H>> { static constexpr int n = 2; };
template <class H, class... R> struct Head<List<H, H, R...>> { static constexpr int n = 3; };
static_assert(Head<List<int, char>>::n == 1 && Head<List<int>>::n == 2 && Head<List<int, int, char>>::n == 3);
