// [over.match.ref] Explicit conversions serve direct initialisation alone.
// flags: -std=c++20
// oracle: clang-23

struct Target { int how = 0; Target() = default; constexpr Target(int n) : how(n) {} constexpr Target(const Target& t) : how(t.how + 10) {} };
struct Child : Target { using Target::Target; };
struct Explicit { constexpr explicit operator Target() const { return 1; } constexpr explicit operator long() const { return 2; } };
struct ToChild { constexpr operator Child() const { return 3; } };
static_assert(Target(Explicit()).how == 1 && long(Explicit()) == 2 && !__is_constructible(int, Explicit));
constexpr Target sliced = ToChild();
static_assert(sliced.how == 13 && static_cast<const Target&>(ToChild()).how == 3);
constexpr int left = 1;
struct Both { constexpr operator const int&() const { return left; } constexpr operator long() const { return 2; } };
constexpr const int& bound = Both();
static_assert(&bound == &left);
struct Qualified { constexpr operator int() & { return 1; } constexpr operator int() && { return 2; } constexpr operator long() const& { return 3; } } q;
static_assert(int(q) == 1 && int(Qualified()) == 2);
struct Pointer { constexpr operator const char*() const { return "abc"; } };
static_assert(Pointer()[1] == 'b' && *(Pointer() + 2) == 'c' && Pointer() && Pointer() != nullptr && *+Pointer() == 'a');
struct Size { constexpr operator unsigned char() const { return 3; } };
template <int N> constexpr int number = N;
enum { fromClass = Size() }; char array[Size()]; struct Bits { int b : Size(); };
static_assert(number<Size{}> == 3 && fromClass == 3 && sizeof array == 3 && (Size() << Size()) == 24 && (true ? Size() : 1L) == 3);
struct HidesBase : Size { constexpr operator unsigned char() const { return 4; } };
static_assert(HidesBase() + 0 == 4);
#ifndef FIXED
Target copied = Explicit(); // error: ill-formed
#endif
// variant ill-formed: long number2 = Explicit();
// variant ill-formed: const Target& reference = Explicit();
