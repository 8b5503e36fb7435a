// [class.member.lookup] A name is ambiguous unless every path finds one declaration of one subobject.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Top { int value; static constexpr int shared = 1; enum { tag = 2 }; using Type = int; };
struct Left : Top { void f(int); };
struct Right : Top { void f(char*); };
struct Bottom : Left, Right {};
static_assert(Bottom::shared == 1 && Bottom::tag == 2 && sizeof(Bottom::Type) == 4);
struct Root { char who(); };
struct Dominant : virtual Root { long who(); };
struct Other : virtual Root {};
struct Joined : Other, Dominant {};
static_assert(sizeof(Joined().who()) == 8);
int fine = Bottom().Left::value;
#ifndef FIXED
int twice = Bottom().value; // error: ill-formed
#endif
// variant ill-formed: void call(Bottom b) { b.f(1); }
// variant ill-formed: Top* up(Bottom* b) { return b; }
// variant ill-formed: int viaTop = Bottom().Top::value;
