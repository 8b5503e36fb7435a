// [temp.over.link] Templates differ by their dependent expressions, and merge when these are equivalent.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <int> struct Int {};
template <int A, int B> constexpr int f(Int<A>, Int<B>, Int<A + B>);
template <int X, int Y> constexpr int f(Int<X>, Int<Y>, Int<X * Y>) { return 2; }
template <int X, int Y> constexpr int f(Int<X>, Int<Y>, Int<X + Y>) { return 1; }
static_assert(f(Int<2>(), Int<3>(), Int<5>()) == 1 && f(Int<2>(), Int<3>(), Int<6>()) == 2);
template <class T> constexpr auto g(T t) -> decltype(t.a) { return 1; }
template <class T> constexpr auto g(T t) -> decltype(t.b) { return 2; }
struct A { int a; }; struct B { int b; };
static_assert(g(A()) == 1 && g(B()) == 2);
template <class T> using Same = T;
template <class T, class U = char> constexpr int h(Same<T>);
template <class T = int, class U> constexpr int h(T) { return sizeof(U); }
static_assert(h(1) == 1 && h({}) == 1);
template <int N> constexpr int kind() { return 1; }
template <class T> constexpr int kind() { return 2; }
template <template <int> class C> constexpr int kind() { return 3; }
static_assert(kind<0>() == 1 && kind<int()>() == 2 && kind<Int>() == 3);
#ifndef FIXED
template <class T, class = int> void twice(T) {} template <class T, class = long> void twice(T) {} // error: ill-formed
#endif
