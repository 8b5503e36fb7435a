// [class.virtual], [class.cdtor], [expr.dynamic.cast] Dispatch through several bases, and during construction.
// flags: -std=c++20
#include <typeinfo>
struct Named {
  int seen;
  constexpr Named() : seen(name()) {}
  constexpr virtual int name() const { return 1; }
  constexpr virtual ~Named() {}
};
struct Sized {
  constexpr virtual const Sized* self() const { return this; }
  constexpr virtual int size() const = 0;
  constexpr virtual ~Sized() {}
};
struct Box : Named, Sized {
  int side = 4;
  constexpr int name() const override { return 2; }
  constexpr const Box* self() const override { return this; }
  constexpr int size() const override { return side; }
  constexpr ~Box() override {}
};
struct Crate : Box { constexpr ~Crate() override {} };
constexpr bool check() {
  const Sized* sized = new Box;
  const Named* named = dynamic_cast<const Named*>(sized);
  int (Sized::*measure)() const = &Sized::size;
  bool right = named->seen == 1 && named->name() == 2 && sized->self() == sized && (sized->*measure)() == 4 &&
               !dynamic_cast<const Crate*>(sized) && &typeid(*sized) == &typeid(Box) &&
               dynamic_cast<const void*>(sized) == static_cast<const Box*>(sized);
  delete sized;
  return right;
}
static_assert(check());
