// Pointers to members can be cast to a base, and asked where their members lie.
// flags: -std=c++20
// oracle: g++-12 g++-16
#include <type_traits>

struct Base {};
struct Derived : Base { constexpr int one() const { return 1; } };
constexpr auto handler = static_cast<int (Base::*)() const>(&Derived::one);
static_assert((Derived().*handler)() == 1);

template <class Pointer> concept Readable = requires(Derived object, Pointer pointer) { object.*pointer; };
static_assert(Readable<int Derived::*> && !Readable<void (Derived::*)()>);

struct First { int a; char b; long c; };
struct Second { const int x; char y; int z; };
static_assert(std::is_pointer_interconvertible_with_class(&First::a));
static_assert(!std::is_pointer_interconvertible_with_class(&First::b));
static_assert(std::is_corresponding_member(&First::b, &Second::y));
static_assert(!std::is_corresponding_member(&First::c, &Second::z));
