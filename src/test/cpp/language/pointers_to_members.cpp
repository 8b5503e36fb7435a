// [conv.mem] A pointer to member converts down a hierarchy, and keeps its member.
// flags: -std=c++20
// oracle: clang-23

struct A { int a = 1; constexpr int f() const& { return a; } constexpr int g() && noexcept { return 5; } }; struct B { int b = 2, items[2] = {3, 4}; constexpr int h() const { return b; } };
struct C : A, B { int c = 3; constexpr int own() const { return c; } };
constexpr C c;
constexpr int C::*down = &B::b;
constexpr int B::*up = static_cast<int B::*>(&C::c);
constexpr int (C::*call)() const = &B::h;
constexpr int (A::*loose)() && = &A::g;
static_assert(c.*down == 2 && static_cast<const B&>(c).*up == 3 && ((&c)->*call)() == 2 && (A().*loose)() == 5 && (A().*&A::f)() == 1);
static_assert(down == &C::b && down != &C::a && __is_same(decltype(&C::b), int B::*) && (c.*&B::items)[1] == 4 && bool(&A::a));
static_assert((static_cast<const B&>(c).*static_cast<int (B::*)() const>(&C::own))() == 3 && (int C::*)(int B::*)nullptr == nullptr);
#ifndef FIXED
int B::*implicit = &C::c; // error: ill-formed
#endif
// variant ill-formed: int lvalue(A a) { return (a.*loose)(); }
// variant ill-formed: int wrong = A().*down;
// variant ill-formed: bool ordered = &B::b < &B::b;
// variant ill-formed: struct V : virtual B {}; int V::*shared = &B::b;
// variant ill-formed: struct R { int& r; }; auto reference = &R::r;
