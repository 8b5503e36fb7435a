// [over.ics.rank] An exact match beats a promotion, which beats a conversion.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int f(int) { return 1; }
constexpr int f(long) { return 2; }
constexpr int f(double) { return 3; }
constexpr int f(unsigned) { return 4; }
enum Small { small };
enum Big { big = 0x80000000u };
enum Fixed : long { fixed };
static_assert(f('a') == 1 && f(true) == 1 && f(1.f) == 3 && f(small) == 1 && f(big) == 4 && f(fixed) == 2);
static_assert(f(U'a') == 4 && f(u'a') == 1 && f(L'a') == 1 && f(u8'a') == 1);
enum Byte : char { byte };
constexpr int g(char) { return 1; }
constexpr int g(int) { return 2; }
static_assert(g(byte) == 1 && g(+byte) == 2);
struct A {}; struct B : A {}; struct C : B {};
constexpr int p(bool) { return 0; }
constexpr int p(const void*) { return 1; }
constexpr int p(const A*) { return 2; }
constexpr int p(const B*) { return 3; }
constexpr C c;
static_assert(p(&c) == 3 && p("x") == 1 && p(1) == 0);
constexpr int q(const int*) { return 1; }
constexpr int q(const volatile int*) { return 2; }
static_assert(q((int*)nullptr) == 1);
#ifndef FIXED
int ambiguous = f(1ull); // error: ill-formed
#endif
// variant ill-formed: int wide = f(1.0L);
// variant ill-formed: int null = p(nullptr);
