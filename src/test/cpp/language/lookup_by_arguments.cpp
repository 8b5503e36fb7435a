// [basic.lookup.argdep] Bases, template arguments and friends contribute to a call's candidates.
// flags: -std=c++20
// oracle: g++-16 clang-23

namespace shapes {
struct Base { friend constexpr int hidden(Base) { return 1; } };
enum Kind { round };
template <class> struct Box {};
template <class T> constexpr int found(T&&) { return 2; }
template <int N, class T> constexpr int pick(T) { return N; }
inline namespace v1 { struct Versioned {}; }
}
struct Derived : shapes::Base { struct Nested {}; };
template <class> struct Wrap {};
template <template <class> class> struct WrapTemplate {};
void callback(shapes::Kind);
static_assert(hidden(Derived{}) == 1 && found(shapes::round) == 2 && found(Wrap<shapes::Base*>{}) == 2);
static_assert(found(WrapTemplate<shapes::Box>{}) == 2 && found(callback) == 2 && found(shapes::Versioned{}) == 2);
static_assert(pick<7>(Derived{}) == 7);
#ifndef FIXED
int parenthesised = (found)(shapes::round); // error: ill-formed
#endif
// variant ill-formed: int qualified = shapes::hidden(Derived{});
// variant ill-formed: int nested = found(Derived::Nested{});
// variant ill-formed: void block() { int found(int, int); found(shapes::round); }
// variant ill-formed: struct Member { int found(); int f() { return found(shapes::round); } };
