// [temp.spec.partial.match] The most specialised matching partial specialisation is used.
// flags: -std=c++20
// oracle: g++-16

template <class T> constexpr int kind = 0;
template <class T> constexpr int kind<const T> = 1;
template <class T, decltype(sizeof 0) N> constexpr int kind<T[N]> = 2;
template <class T, decltype(sizeof 0) N> constexpr int kind<const T[N]> = 3;
template <class T> constexpr int kind<T[]> = 4;
template <class R, class... A, bool E> constexpr int kind<R(A...) noexcept(E)> = 5 + E;
template <class R, class... A> constexpr int kind<R(A..., ...) const&> = 7;
template <template <class...> class C, class... A> constexpr int kind<C<A...>> = 8;
template <template <auto> class C, auto V> constexpr int kind<C<V>> = 9;
template <class M, class C> constexpr int kind<M C::*> = 10;
template <class, class = void> struct Pair { static constexpr int n = 0; };
template <class T> struct Pair<T, T> { static constexpr int n = 1; };
template <class T, class U> struct Pair<T*, U> { static constexpr int n = 2; };
template <auto> struct Value { static constexpr int n = 0; };
template <char C> struct Value<C> { static constexpr int n = 1; };
template <class T, T* P> struct Value<P> { static constexpr int n = 2; };
static_assert(kind<const int&> == 0 && kind<int* const> == 1 && kind<int[2][3]> == 2 && kind<const int[2]> == 3 && kind<int[]> == 4);
static_assert(kind<void()> == 5 && kind<void(int) noexcept> == 6 && kind<int(int, ...) const&> == 7 && kind<void() const> == 0);
static_assert(kind<Pair<int>> == 8 && kind<Value<1>> == 9 && kind<int (Value<1>::*)()> == 10);
int object;
static_assert(Pair<void>::n == 1 && Pair<int*>::n == 2 && Value<97>::n == 0 && Value<'a'>::n == 1 && Value<&object>::n == 2);
#ifndef FIXED
Pair<int*, int*> ambiguous; // error: ill-formed
#endif
// variant ill-formed: template <class T, class U> struct Pair<T, U> {};
// variant ill-formed: template <class T = int> struct Pair<T&, int> {};
