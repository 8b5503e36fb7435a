// [class.inhctor.init] An inherited constructor builds the base, and the rest by default.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Base {
    int how;
    constexpr Base(int n, int m = 0) : how(n + m) {}
    constexpr explicit Base(const char*) : how(-1) {}
    template <class T> constexpr Base(T*, T) : how(sizeof(T)) {}
    constexpr Base(double) : how(-2) {}
protected:
    Base(char);
};
struct Derived : Base { using Base::Base; int extra = how * 2; constexpr Derived(double) : Base(50) {} };
struct Further : Derived { using Derived::Derived; };
static_assert(Derived(1, 2).extra == 6 && Derived(1.0).how == 50 && Further("a").how == -1 && Further((long*)0, 1L).how == 8);
static_assert(!__is_constructible(Derived, Base) && !__is_convertible(const char*, Derived) && !__is_constructible(Derived));
template <class T> struct Wrap : T { using T::T; };
static_assert(Wrap<Base>(4).how == 4);
#ifndef FIXED
Derived guarded('c'); // error: ill-formed
#endif
// variant ill-formed: struct Needs : Base { using Base::Base; int& r; }; Needs needs(1);
// variant ill-formed: struct Skips : Derived { using Base::Base; };
