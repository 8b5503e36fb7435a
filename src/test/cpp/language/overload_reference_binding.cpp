// [over.ics.rank] Value category and qualifiers choose among references.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int f(int&) { return 1; }
constexpr int f(const int&) { return 2; }
constexpr int f(int&&) { return 3; }
int i; const int ci = 0; long l; const int&& crv();
struct Bits { int b : 3; };
static_assert(f(i) == 1 && f(ci) == 2 && f(1) == 3 && f(static_cast<const int&&>(ci)) == 2);
constexpr int widened() { long n = 0; return f(n); }
static_assert(widened() == 3);
void function();
constexpr int h(void (&)()) { return 1; }
constexpr int h(void (&&)()) { return 2; }
static_assert(h(function) == 1);
struct S {
    constexpr int m() & { return 1; }
    constexpr int m() const& { return 2; }
    constexpr int m() && { return 3; }
    void left() &;
    void right() &&;
} s;
static_assert(s.m() == 1 && S().m() == 3 && static_cast<const S&&>(s).m() == 2);
#ifndef FIXED
int bit(Bits b) { return f(b.b); } // error: ill-formed
#endif
// variant ill-formed: void a() { S().left(); }
// variant ill-formed: void b() { s.right(); }
// variant ill-formed: int&& r = i;
// variant ill-formed: int& t = l;
// variant ill-formed: const volatile int& v = 1;
// variant ill-formed: void k(int); void k(const int&); void use() { k(i); }
