// [over.match.class.deduct] Constructors, guides and copies deduce a class's arguments.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <initializer_list>
#define DEDUCES(e, ...) static_assert(__is_same(decltype(e), __VA_ARGS__))
template <class T> struct Box { Box(T); Box(std::initializer_list<T>); template <class I> Box(I, I); };
template <class I> Box(I*, I*) -> Box<I>;
explicit Box(const char*) -> Box<long>;
DEDUCES(Box(1), Box<int>);
DEDUCES(Box{Box{1}}, Box<int>);
DEDUCES((Box{Box{1}, Box{1}}), Box<Box<int>>);
DEDUCES(Box((char*)0, (char*)0), Box<char>);
DEDUCES((Box{(char*)0, (char*)0}), Box<char*>);
DEDUCES(new Box(1.0), Box<double>*);
template <class T> struct Moves { Moves(T&&); template <class U> Moves(T, U&&); };
int i;
DEDUCES(Moves(1, i), Moves<int>);
template <class T = void> struct Less {};
Less less;
template <class T> struct Outer { template <class U> struct Inner { Inner(T, U); }; using Alias = T; Outer(Alias); };
DEDUCES(Outer<int>::Inner(1L, 'c'), Outer<int>::Inner<char>);
DEDUCES(Outer('c'), Outer<char>);
template <template <class> class C> auto make() { return C(1); }
DEDUCES(make<Box>(), Box<int>);
template <class... T> struct Tuple { Tuple(const T&...); };
DEDUCES(Tuple(), Tuple<>);
DEDUCES(Tuple(1, "a"), Tuple<int, char[2]>);
#ifndef FIXED
Moves fromLvalue(i); // error: ill-formed
#endif
// variant ill-formed: Box none;
// variant ill-formed: Box* pointer = nullptr;
// variant ill-formed: Box copy = {"text", 1};
