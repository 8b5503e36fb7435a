// [temp.res.general] Only argument-dependent lookup sees declarations that follow a template.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int pick(long) { return 1; }
template <class T> constexpr int call(T t) { return pick(t); }
struct Tag { constexpr operator long() const { return 0; } };
constexpr int pick(int) { return 2; }
constexpr int pick(Tag) { return 3; }
static_assert(call(0) == 1 && call(Tag()) == 3);
constexpr int value = 1;
template <class T> struct Base { static constexpr int value = 2; int member; };
template <class T> struct Derived : Base<T> {
    static constexpr int plain = value, qualified = Derived::value;
    constexpr int through() const { return this->value; }
#ifndef FIXED
    int unqualified() { return member; } // error: ill-formed
#endif
};
static_assert(Derived<int>::plain == 1 && Derived<int>::qualified == 2 && Derived<int>().through() == 2);
// variant ill-formed: template <class T> int tooEarly(T t) { return late(t); } int late(int); int n = tooEarly(1);
// variant ill-formed: template <class T> void notType() { typename T::value x; } template void notType<Base<int>>();
// variant ill-formed: template <class T> int notValue() { return T::Base; } int n = notValue<Base<int>>();
