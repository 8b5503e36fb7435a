// [class.virtual] An overrider matches in signature, and may narrow its result.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Shape { virtual constexpr const Shape* self() const { return this; } virtual int sides() const noexcept = 0; virtual void sealed() final; };
struct Pad { int pad = 0; virtual void f(); };
struct Square : Pad, Shape {
    constexpr const Square* self() const override { return this; }
    constexpr int sides() const noexcept override { return 4; }
};
constexpr Square square;
constexpr const Shape& shape = square;
static_assert(shape.self() == &shape && shape.sides() == 4 && __is_abstract(Shape) && !__is_abstract(Square));
struct Greeter { virtual constexpr int greet(int n = 1) const { return n; } };
struct Loud : Greeter { constexpr int greet(int n = 2) const override { return 10 * n; } };
static_assert(static_cast<const Greeter&>(Loud()).greet() == 10 && Loud().Greeter::greet() == 1);
#ifndef FIXED
struct Misses : Shape { int sides() noexcept override; }; // error: ill-formed
#endif
// variant ill-formed: struct Throws : Shape { int sides() const override; };
// variant ill-formed: struct Result : Shape { long sides() const noexcept; };
// variant ill-formed: struct Unseals : Shape { void sealed(); };
// variant ill-formed: Shape abstract;
// variant ill-formed: auto made = new Shape;
// variant ill-formed: struct Holds { Shape s[2]; };
// variant ill-formed: struct Last final {}; struct After : Last {};
// variant ill-formed: struct Deleted : Pad { void f() = delete; };
// variant ill-formed: struct Pure { void f() = 0; };
// variant ill-formed: struct Generic { template <class T> virtual void f(); };
// variant ill-formed: struct Again : Pad, Pad {};
// variant ill-formed: union U {}; struct FromUnion : U {};
// variant ill-formed: struct Deduced { virtual auto f() { return 1; } };
// variant ill-formed: struct Unrelated : Shape { const Pad* self() const; };
// variant ill-formed: struct NotVirtual { void f() final; };
