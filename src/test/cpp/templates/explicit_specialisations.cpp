// [temp.expl.spec] Members, member templates and functions can be specialised one by one.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> struct Outer {
    static constexpr int get() { return 1; }
    static const int data;
    struct Inner { static constexpr int n = 1; };
    enum class Mode : int;
    template <class U> static constexpr int both() { return 1; }
    template <class U> struct Nested { static constexpr int n = 1; };
};
template <class T> const int Outer<T>::data = 1;
template <> constexpr int Outer<char>::get() { return 2; }
template <> const int Outer<char>::data = 2;
template <> struct Outer<char>::Inner { static constexpr int n = 2; };
template <> enum class Outer<char>::Mode : int { on = 2 };
template <> template <class U> constexpr int Outer<char>::both() { return 2; }
template <> template <> constexpr int Outer<char>::both<int>() { return 3; }
template <> template <class U> struct Outer<char>::Nested { static constexpr int n = 2; };
template <class T> template <class U> struct Outer<T>::Nested<U*> { static constexpr int n = 3; };
static_assert(Outer<int>::get() == 1 && Outer<char>::get() == 2 && Outer<int>::data == 1 && Outer<char>::data == 2);
static_assert(Outer<char>::Inner::n == 2 && int(Outer<char>::Mode::on) == 2);
static_assert(Outer<char>::both<long>() == 2 && Outer<char>::both<int>() == 3);
static_assert(Outer<char>::Nested<int*>::n == 2 && Outer<int>::Nested<int*>::n == 3);
template <class T> constexpr int f(T) { return 1; }
template <> constexpr int f(int*) { return 2; }
template <class T> constexpr int f(T*) { return 3; }
static_assert(f((int*)0) == 3 && f<int*>((int*)0) == 2);
#ifndef FIXED
template <> struct Outer<int> {}; // error: ill-formed
#endif
// variant ill-formed: template <> int f(int, int);
// variant ill-formed: template <> struct Missing<int> {};
// variant ill-formed: struct Outer<long> {};
