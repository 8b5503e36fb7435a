// [over.ics.list] A braced list prefers an initializer_list, then the shortest array.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <initializer_list>
struct Pair { int a, b; };
constexpr int f(std::initializer_list<long>) { return 1; }
constexpr int f(Pair) { return 2; }
constexpr int f(int) { return 3; }
static_assert(f({1, 2}) == 1 && f({1}) == 1 && f({}) == 1 && f({.a = 1}) == 2);
constexpr int g(const int (&)[2]) { return 2; }
constexpr int g(const int (&)[3]) { return 3; }
static_assert(g({1}) == 2 && g({1, 2, 3}) == 3);
struct Vector {
    int how;
    constexpr Vector() : how(0) {}
    constexpr Vector(int, int) : how(1) {}
    constexpr Vector(double, double) : how(3) {}
    constexpr Vector(const char*) : how(4) {}
    constexpr Vector(std::initializer_list<int> list) : how(10 + int(list.size())) {}
};
static_assert(Vector{}.how == 0 && Vector(1, 2).how == 1 && Vector{1, 2}.how == 12 && Vector{"a"}.how == 4);
static_assert(Vector({}).how == 10 && Vector{{}}.how == 11 && Vector{{1, 2, 3}}.how == 13);
#ifndef FIXED
Vector narrow{1.0, 2.0}; // error: ill-formed
#endif
// variant ill-formed: struct Explicit { explicit Explicit(int, int); }; Explicit e = {1, 2};
// variant ill-formed: struct Default { explicit Default(); }; Default d = {};
// variant ill-formed: int tooMany = g({1, 2, 3, 4});
// variant ill-formed: auto mixed = {1, 2.0};
// variant ill-formed: auto two{1, 2};
