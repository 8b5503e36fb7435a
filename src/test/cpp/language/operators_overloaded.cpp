// [over.oper] Operator functions chain arrows, take a dummy int, and may be surrogate calls.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Leaf { int n = 7; };
struct Inner { Leaf leaf; constexpr const Leaf* operator->() const { return &leaf; } };
struct Outer { constexpr Inner operator->() const { return {}; } };
static_assert(Outer()->n == 7);
struct Counter {
    constexpr int operator++() { return 1; }
    constexpr int operator++(int n) { return 2 + n; }
    constexpr int operator,(int) { return 3; }
    constexpr int operator&() { return 4; }
    constexpr int operator->*(int n) { return n; }
};
static_assert(++Counter() == 1 && Counter()++ == 2 && Counter().operator++(5) == 7 && (Counter(), 0) == 3);
static_assert(&Counter() == 4 && Counter()->*9 == 9);
constexpr int twice(int n) { return 2 * n; }
struct Surrogate { using Pointer = int (*)(int); constexpr operator Pointer() const { return twice; } };
static_assert(Surrogate()(4) == 8);
enum Flag { a = 1, b = 2 };
constexpr int operator|(Flag, Flag) { return 42; }
constexpr bool operator<(Flag, Flag) { return false; }
static_assert((a | b) == 42 && (a | 2) == 3 && !(a < b) && b > a);
#ifndef FIXED
int operator+(int, int); // error: ill-formed
#endif
// variant ill-formed: Leaf operator=(Leaf, Leaf);
// variant ill-formed: Leaf operator/(Leaf);
// variant ill-formed: Leaf operator++(Leaf, long);
// variant ill-formed: Leaf operator+(Leaf, Leaf = {});
// variant ill-formed: struct Static { static int operator+(Static); };
// variant ill-formed: struct Loop { Loop operator->(); }; int n = Loop()->n;
// variant ill-formed: struct Typed { int operator int(); };
