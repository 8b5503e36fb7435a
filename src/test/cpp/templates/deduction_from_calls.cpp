// [temp.deduct.call] Arguments decay for values, and keep their type for references.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class...> struct Types {};
template <class T> Types<T> value(T);
template <class T> Types<T> reference(T&);
template <class T> Types<T> constant(const T&);
template <class T> Types<T> forwarding(T&&);
template <class T> Types<T> pointer(const T* const*);
template <class T, int N> Types<T[N]> list(const T (&)[N]);
template <class R, class... A> Types<R, A...> function(R (*)(A...));
template <class C, class M> Types<C, M> member(M C::*);
template <class T> struct Base {}; struct Derived : Base<char> { int get() const; };
template <class T> Types<T> base(const Base<T>*);
template <class T = long> Types<T> defaulted(T = 0);
const int ci = 0; int array[2]; const char text[3] = ""; int fn(char) noexcept; void over(int); void over(int, int);
template <class T> Types<T> unary(void (*)(T));
#define DEDUCES(e, ...) static_assert(__is_same(decltype(e), Types<__VA_ARGS__>))
DEDUCES(value(ci), int);
DEDUCES(value(text), const char*);
DEDUCES(reference(ci), const int);
DEDUCES(reference(fn), int(char) noexcept);
DEDUCES(constant(text), char[3]);
DEDUCES(forwarding(array), int (&)[2]);
DEDUCES(forwarding(1), int);
DEDUCES(pointer((int**)0), int);
DEDUCES(list({1, 2, 3}), int[3]);
DEDUCES(function(fn), int, char);
DEDUCES(member(&Derived::get), Derived, int() const);
DEDUCES(base((Derived*)0), char);
DEDUCES(defaulted(), long);
DEDUCES(unary(over), int);
#ifndef FIXED
template <class T> void same(T, T); void f() { same(1, 2L); } // error: ill-formed
#endif
// variant ill-formed: auto braced = value({1});
// variant ill-formed: auto overloaded = value(over);
// variant ill-formed: auto temporary = reference(1);
// variant ill-formed: struct Two : Base<int>, Base<long> {}; auto two = base((Two*)0);
// variant ill-formed: template <int N> struct I {}; template <int N> void plus(I<N + 1>); void f() { plus(I<2>()); }
// variant ill-formed: template <int N> struct I {}; template <long N> void wide(I<N>); void f() { wide(I<2>()); }
