// [namespace.udecl] A using-declaration adds base members, which the class's own hide.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Base { constexpr int f(int) const { return 1; } constexpr int f(char) const { return 2; } template <class T> constexpr int g(T) const { return 1; } constexpr operator int() const { return 7; } };
struct Derived : private Base { using Base::f, Base::g, Base::operator int; constexpr int f(int) const { return 3; } template <class T> constexpr int g(T) const { return 3; } };
static_assert(Derived().f(1) == 3 && Derived().f('a') == 2 && Derived().g(0) == 3 && int(Derived()) == 7);
namespace early { constexpr int h(long) { return 1; } }
using early::h;
namespace early { constexpr int h(int) { return 2; } }
static_assert(h(0) == 1 && early::h(0) == 2);
namespace library { inline namespace v2 { template <class T> constexpr int version = 2; } namespace { constexpr int hidden = 1; } }
template <> constexpr int library::version<int> = 3;
static_assert(library::v2::version<int> == 3 && library::hidden == 1);
#ifndef FIXED
struct Hides : Base { int f(); }; int n = Hides().f(1); // error: ill-formed
#endif
// variant ill-formed: struct Stranger { using Base::f; };
// variant ill-formed: using Base::f;
// variant ill-formed: using early::missing;
