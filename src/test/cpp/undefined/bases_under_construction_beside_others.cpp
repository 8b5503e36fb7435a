// [class.cdtor] One base's constructor or destructor cannot use the dynamic type of another.
// flags: -std=c++20
// oracle: none
#include <typeinfo>

struct Listener {
  constexpr virtual int heard() const { return 1; }
};
struct Source {
  const Listener* listener;
  constexpr Source(const Listener* given) : listener(given) {
#ifndef FIXED
    listener->heard();  // error: dangling
#endif
  }
};
struct Both : Listener, Source {
  constexpr Both() : Source(this) {}
  constexpr int heard() const override { return 2; }
};
static_assert(Both().listener->heard() == 2);
// variant dangling: struct Last { Listener* l; constexpr ~Last() { l->heard(); } }; struct S : Listener, Last { constexpr S() : Last{this} {} }; static_assert(S().l);
// variant dangling: struct Asks { constexpr Asks(Listener* l) { (void)typeid(*l); } }; struct S : Listener, Asks { constexpr S() : Asks(this) {} }; static_assert(S().heard());
