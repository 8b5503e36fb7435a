// Corners of access, lookup, casts and initialisation.
// flags: -std=c++23
// oracle: g++-16 clang-23

// [class.protected] A defaulted assignment reaches its base's protected operator, but not a member's.
class Guarded { protected: Guarded& operator=(const Guarded&) = default; };
struct Derived : Guarded {};
struct Both : Guarded { Guarded member; };
static_assert(__is_assignable(Derived&, const Derived&) && !__is_assignable(Both&, const Both&));

// [class.member.lookup] A conversion function of a virtual base is hidden on every path.
struct Far { constexpr operator int() const { return 1; } };
struct Near : virtual Far { operator int() const; };
struct Joined : Near, virtual Far {};
int convert(const Joined& joined) { return joined; }

// [expr.cast] C's notation ignores access.
struct Hidden { constexpr int get() const { return 4; } };
struct Hiding : private Hidden {};
static_assert((Hiding{}.*(int (Hiding::*)() const) &Hidden::get)() == 4);

// [expr.prim.id.unqual] A returned local is an xvalue, also to decltype(auto).
decltype(auto) pass(Far&& far) { return (far); }
static_assert(__is_same(decltype(pass(Far{})), Far&&));

// [basic.link]
void declares_twice() { extern int elsewhere; extern int elsewhere; elsewhere = 1; }

// [class.mem.general] The members of unions correspond in any order.
union One { int a; char b; };
union Other { char c; int d; };
union Third { char c; char d; };
static_assert(__is_layout_compatible(One, Other) && !__is_layout_compatible(One, Third) && !__is_layout_compatible(Third, One));

struct Inheriting : Far { int a; };
struct Holder : Inheriting {};
static_assert(__is_layout_compatible(Holder, Inheriting));

// [over.match.ref] An explicit conversion function must give the very type that is bound.
struct ToNear { explicit operator Inheriting&(); };
static_assert(__is_constructible(Inheriting&, ToNear) && !__is_constructible(Far&, ToNear));

using Integers = int __attribute__((vector_size(8)));
using Floats = float __attribute__((vector_size(8)));
constexpr Integers truncated = __builtin_convertvector(Floats{1.5F, -2.5F}, Integers);
static_assert(truncated[0] == 1 && truncated[1] == -2);

struct Anything { Anything(...); };
// variant ill-formed: void copies(volatile Anything& source) { Anything copy(source); }
