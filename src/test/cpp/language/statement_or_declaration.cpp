// [stmt.ambig] A statement is an expression only when it cannot be a declaration.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Cell { int n = 0; constexpr Cell() {} constexpr Cell(int v) : n(v) {} constexpr Cell* operator->() { return this; } constexpr int operator<<(int) { return n; } };
constexpr int f(int a) {
    Cell(a)->n = 7;
    Cell(a) << 1;
    { Cell(a); if (a.n != 0) return -1; }
    { Cell(b) = 3; a += b.n; }
    if (Cell(c) = 2; c.n) a += c.n;
    return (int)+a + (a)-1 + int(a) * (int)(a);
}
static_assert(f(1) == 47);
template <int N> constexpr int value = N;
constexpr int one = 1, two = 2;
static_assert(value<(two > one)> == 1 && value<one < two> == 1 && value<value<2>> == 2 && value<(8 >> 1)> == 4);
struct Defaults { int a = one < two, b = two > one; static constexpr int g(int x = value<1>, int y = one < two) { return x + y; } };
static_assert(Defaults{}.b == 1 && Defaults::g() == 2);
