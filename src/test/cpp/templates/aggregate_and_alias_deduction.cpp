// [over.match.class.deduct] Aggregates and alias templates deduce their arguments too.
// flags: -std=c++20
// oracle: g++-16 clang-23

#define DEDUCES(e, ...) static_assert(__is_same(decltype(e), __VA_ARGS__))
template <class A, class B> struct Pair { A a; B b; };
DEDUCES((Pair{1, "x"}), Pair<int, const char*>);
DEDUCES((Pair{.a = 1, .b = 2.0}), Pair<int, double>);
DEDUCES(Pair(1, 'c'), Pair<int, char>);
template <class T, int N> struct Array { T items[N]; };
DEDUCES((Array{{1, 2, 3}}), Array<int, 3>);
DEDUCES(Array{"abc"}, Array<char, 4>);
struct Point { int x, y; };
template <class T> struct Elided { Point p; T t; };
DEDUCES((Elided{1, 2, 'c'}), Elided<char>);
template <class A, class B> struct Built { Built(A, B); };
template <class T> using Twin = Built<T, T>;
template <class T> using Keyed = Built<int, T*>;
DEDUCES(Twin(1, 2), Built<int, int>);
DEDUCES(Keyed(1L, "x"), Built<int, const char*>);
template <class T> using Same = Pair<T, T>;
DEDUCES((Same{1, 2}), Pair<int, int>);
#ifndef FIXED
Twin mixed(1, 2.0); // error: ill-formed
#endif
