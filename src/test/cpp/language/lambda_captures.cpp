// [expr.prim.lambda.capture] Captures copy when the lambda is made, and nest.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int copies() {
    int n = 1, array[2] = {1, 2};
    auto byValue = [=] { return n + array[1]; };
    auto byReference = [&] { return n; };
    auto counter = [n]() mutable { return ++n; };
    auto renamed = [&r = n, n = n + 10] { r += n; };
    n = 5; array[1] = 9; counter(); renamed();
    return byValue() * 10000 + byReference() * 100 + counter();
}
static_assert(copies() == 31603);
constexpr int nested() { int n = 1; auto outer = [n]() mutable { [&] { ++n; }(); return [=] { return n; }; }; outer(); return outer()() * 10 + n; }
static_assert(nested() == 31);
struct Self { int n; constexpr auto copy() { return [*this] { return n; }; } constexpr auto share() { return [this] { return n; }; } };
constexpr int selves() { Self s{1}; auto a = s.copy(); auto b = s.share(); s.n = 2; return a() * 10 + b(); }
static_assert(selves() == 12);
void types(int x, int& r) {
    const int constant = 3;
    auto unused = [=] { return constant; };
    auto none = [] { return constant + sizeof x; };
    [=] { static_assert(__is_same(decltype(x), int) && __is_same(decltype(r), int&)); };
    auto copiesReferent = [r] {};
    static_assert(sizeof copiesReferent == 4 && sizeof none == 1);
#ifndef FIXED
    [] { return x; }; // error: ill-formed
#endif
    // variant ill-formed: [x] { x = 1; };
    // variant ill-formed: [this] {};
    // variant ill-formed: [] { [x] {}; };
    // variant ill-formed: struct Local { int f() { return x; } };
    // variant ill-formed: [](bool b) { if (b) return 1; return 2.0; };
    // variant ill-formed: [] { return {1, 2}; };
    // variant ill-formed: int (*p)() = [x] { return x; };
}
