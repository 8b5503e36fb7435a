// [expr.prim.lambda.closure] A closure without captures converts to a pointer and is regular.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr auto add = [](auto a, auto b) noexcept { return a + b; };
constexpr int (*pointer)(int, int) noexcept = add;
static_assert(pointer(1, 2) == 3 && (+[] { return 4; })() == 4 && decltype(add)()(1, 1.5) == 2.5);
static_assert(!__is_same(decltype([] {}), decltype([] {})) && __is_empty(decltype(add)) && !__is_aggregate(decltype(add)));
constexpr auto sized = []<class T, int N>(T (&)[N]) requires(N > 1) { return N; };
static_assert(sized("abc") == 4 && []<int N>() { return N; }.operator()<6>() == 6);
template <class... F> struct Overloaded : F... { using F::operator()...; };
constexpr Overloaded visitor{[](int) { return 1; }, [](auto) { return 2; }};
static_assert(visitor(0) == 1 && visitor('a') == 2);
constexpr auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
static_assert(factorial(factorial, 5) == 120);
constexpr auto curry = [](auto... a) { return [... b = a * 2](auto... c) { return (b + ...) + (c * ...); }; };
static_assert(curry(1, 2)(3, 4) == 18);
struct Member { int n = 2, m = [this] { return n * 3; }(); };
constexpr int defaulted(int n = [] { return 8; }()) { return n; }
static_assert(Member{}.m == 6 && defaulted() == 8);
#ifndef FIXED
int one = sized(""); // error: ill-formed
#endif
// variant ill-formed: void assign(int n) { auto f = [n] {}; f = f; }
