// [dcl.init.aggr] Braces may be elided, and missing elements come from their defaults.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Point { int x, y = x + 1; };
struct Shape : Point { Point corners[2]; char name[4]; int : 2; static int ignored; int last; };
constexpr Shape flat = {1, 2, 3, 4, 5, 6, "abc", 7};
static_assert(flat.y == 2 && flat.corners[1].x == 5 && flat.name[2] == 'c' && flat.last == 7);
constexpr Shape part = {{8}, {Point{1}}};
static_assert(part.y == 9 && part.corners[0].y == 2 && part.corners[1].y == 1 && part.last == 0);
constexpr int rows[][2] = {1, 2, 3};
static_assert(sizeof rows == 16 && rows[1][1] == 0);
struct Converts { constexpr operator Point() const { return {4, 4}; } };
constexpr Point converted[] = {Converts(), 1, 2};
static_assert(sizeof converted == 16 && converted[0].y == 4);
union Either { int a; char b = 'b'; };
static_assert(Either{}.b == 'b' && Either{1}.a == 1 && Point{.y = 3}.x == 0 && Point(2.5).y == 3);
struct Tagged { int tag; union { int i; float f; }; };
static_assert(Tagged{.tag = 1, .f = 2}.f == 2);
#ifndef FIXED
Point many = {1, 2, 3}; // error: ill-formed
#endif
// variant ill-formed: Point order = {.y = 1, .x = 2};
// variant ill-formed: Point unknown = {.z = 1};
// variant ill-formed: Either two = {1, 2};
// variant ill-formed: Either both = {.a = 1, .b = 2};
// variant ill-formed: char tight[3] = "abc";
// variant ill-formed: wchar_t wide[] = "abc";
// variant ill-formed: struct Refers { int& r; }; Refers r = {};
// variant ill-formed: struct Declared { Declared() = default; int n; }; Declared d{1};
// variant ill-formed: int copy[2][2] = rows;
// variant ill-formed: int scalar = {1, 2};
// variant ill-formed: int unsized[];
