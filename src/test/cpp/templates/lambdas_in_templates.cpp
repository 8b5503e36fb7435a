// [expr.prim.lambda.capture] A generic lambda captures what its instantiations may use.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Widget {
    int n = 3;
    constexpr int get(int k) const { return n + k; }
    static constexpr int get(char) { return 0; }
    constexpr int viaThis() const { return [&](auto k) { return get(k); }(1); }
    template <class... T> constexpr int viaPack(T... t) const { return [=, this](auto... u) { return ((get(t) * u) + ...); }(t...); }
};
static_assert(Widget().viaThis() == 4 && Widget().viaPack(1, 2) == 14);
template <class T> constexpr int discarded(T t) { int a = 1, b = 2; auto f = [=](auto u) { if constexpr (sizeof u > 1) return a; else return b; }; return f(t) * 100 + sizeof f; }
static_assert(discarded(1) == 108 && discarded('a') == 208);
constexpr int constant() { constexpr int k = 4; auto f = [](auto n) { return n + k; }; auto g = [&](auto h) { return h(k); }; return f(1) + g([](const int& r) { return r; }); }
static_assert(constant() == 9);
template <class... T> constexpr int references(T&... t) { [&... r = t] { (++r, ...); }(); [&t...] { ((t *= 2), ...); }(); return (t + ...); }
static_assert([] { int a = 1, b = 2; return references(a, b); }() == 10);
template <class T> constexpr auto valid = [](auto f) { return requires { f(T()); }; };
static_assert(valid<int*>([](auto p) -> decltype(void(*p)) {}) && !valid<int>([](auto p) -> decltype(void(*p)) {}));
template <int N> struct Constant { constexpr operator int() const { return N; } };
static_assert([](auto n) { int array[n] = {}; return [=](auto m) { return sizeof array + Constant<m>(); }(Constant<1>()); }(Constant<2>()) == 9);
template <class T> constexpr int bindings(T pair) { auto [a, b] = pair; return [&, a](auto k) { return a * k + b; }(10); }
struct Two { int a, b; };
static_assert(bindings(Two{1, 2}) == 12);
constexpr int names(int x) { return [x = x + 1, y = x](auto z) { return [x = x * 10, &y, z] { return x + y + z; }(); }(100); }
static_assert(names(1) == 121);
