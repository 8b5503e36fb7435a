// [temp.arg.template] A template argument matches a parameter that is at least as specialised.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T, class U = long> struct Two { using Second = U; };
template <class...> struct Any {}; template <auto> struct Value {}; template <class T> using Alias = T*;
template <template <class> class C> using One = C<int>;
template <template <class, class = char> class C> using OwnDefault = C<int>;
template <template <int> class C> using Number = C<1>;
static_assert(__is_same(One<Two>::Second, long) && __is_same(OwnDefault<Two>::Second, char) && __is_same(One<Any>, Any<int>));
static_assert(__is_same(One<Alias>, int*) && __is_same(Number<Value>, Value<1>));
template <class T> struct Injected { using Again = One<Injected>; using Type = Any<Injected>; };
static_assert(__is_same(Injected<char>::Again, Injected<int>) && __is_same(Injected<char>::Type, Any<Injected<char>>));
struct Quoted { template <class T> using Apply = const T; };
template <class Q> using Through = One<Q::template Apply>;
static_assert(__is_same(Through<Quoted>, const int));
template <template <class> class... C> using Each = Any<C<int>...>;
static_assert(__is_same(Each<Alias, Any>, Any<int*, Any<int>>));
template <class, class> struct Rebind;
template <template <class, class...> class C, class T, class... R, class U> struct Rebind<C<T, R...>, U> { using type = C<U, R...>; };
static_assert(__is_same(Rebind<Two<int, char>, bool>::type, Two<bool, char>));
#ifndef FIXED
One<Value> kind; // error: ill-formed
#endif
// variant ill-formed: One<int> type;
// variant ill-formed: template <class, class> struct Strict {}; One<Strict> arity;
