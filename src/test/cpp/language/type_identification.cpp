// [expr.typeid] typeid gives the dynamic type of a polymorphic glvalue.
// flags: -std=c++23
// oracle: g++-16 clang-23

#include <typeinfo>
struct Base { constexpr virtual ~Base() = default; }; struct Side { constexpr virtual ~Side() = default; };
struct Derived : Base, Side {}; struct Closed : Base, private Side { constexpr const Side* side() const { return this; } };
constexpr Derived derived; constexpr Closed closed;
constexpr const Base& base = derived;
static_assert(typeid(base) == typeid(Derived) && typeid(&base) != typeid(const Derived*) && typeid(const int&) == typeid(int));
static_assert(dynamic_cast<const Side*>(&base) == &derived && dynamic_cast<const void*>((const Side*)&derived) == &derived);
static_assert(!dynamic_cast<const Side*>((const Base*)&closed) && !dynamic_cast<const Closed*>(closed.side()));
