// [class.cdtor] No part of an object may be assigned to before its own initialisation starts.
// flags: -std=c++20
// oracle: clang-23
struct Base { int inherited; constexpr Base(int value) : inherited(value) {} };
struct Keeper { int* kept; constexpr Keeper(int* pointer) : kept(pointer) {} };
struct Buffered : Keeper {
  int buffer[2];
  constexpr Buffered() : Keeper(buffer) { kept[1] = 4; }
  constexpr Buffered(int*) : Buffered() {}
  constexpr Buffered(char) : Buffered(this->buffer) {}
};
static_assert(Buffered('a').buffer[1] == 4);

struct Delegating {
  int value;
  constexpr Delegating(int given) : value(given) {}
#ifdef FIXED
  constexpr Delegating() : Delegating(2) {}
#else
  constexpr Delegating() : Delegating(value = 2) {}  // error: dangling
#endif
};
static_assert(Delegating().value == 2);
// variant dangling: struct S : Base { int own; constexpr S() : Base(own = 2) {} }; static_assert(S().inherited);
// variant dangling: struct S : Base { constexpr S() : Base(inherited = 2) {} }; static_assert(S().inherited);
// variant dangling: struct S { int first, second; constexpr S() : first(second = 2) {} }; static_assert(S().first);
// variant dangling: template <class D> struct B { constexpr B() { static_cast<D*>(this)->own = 2; } }; struct S : B<S> { int own = 1; }; static_assert(S().own);
// variant dangling: template <class D> struct B { constexpr B() { self().own = 2; } constexpr D& self() { return static_cast<D&>(*this); } }; struct S : B<S> { int own; }; static_assert(S().own);
// variant dangling: template <class D> struct B { constexpr B() { [this] { static_cast<D*>(this)->own = 2; }(); } }; struct S : B<S> { int own; }; static_assert(S{{}, 1}.own);
// variant dangling: template <class D> struct B { constexpr ~B() { static_cast<D*>(this)->own = 2; } }; struct S : B<S> { int own = 1; }; static_assert(S().own);
