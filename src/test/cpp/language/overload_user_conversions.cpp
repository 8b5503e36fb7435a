// [over.match.best] Conversion functions are ranked by the conversion that follows them.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Number {
    constexpr operator int() const { return 1; }
    constexpr operator double() const { return 2; }
    constexpr explicit operator bool() const { return false; }
};
constexpr int i = Number();
constexpr double d = Number();
static_assert(i == 1 && d == 2 && !Number() && !static_cast<bool>(Number()));
struct Any { template <class T> constexpr operator T() const { return T(5); } constexpr operator char() const { return 6; } };
static_assert(long(Any()) == 5 && char(Any()) == 6);
struct From { constexpr From(int) {} };
struct Far { constexpr Far(From) {} };
constexpr Far direct(1);
struct Target;
struct Source { constexpr operator Target(); };
struct Target { int how; constexpr Target(int n) : how(n) {} constexpr Target(const Source&) : how(1) {} };
constexpr Source::operator Target() { return 2; }
constexpr Target copied = Source();
static_assert(copied.how == 2);
struct Reference { int n = 4; constexpr operator int&() { return n; } };
constexpr int bump() { Reference r; int& n = r; ++n; r += 2; return r.n; }
#ifndef FIXED
long l = Number(); // error: ill-formed
#endif
// variant ill-formed: Far twoSteps = 1;
// variant ill-formed: auto sum = Number() + 1;
