// [dcl.struct.bind] Bindings name array elements, members, or the results of get.
// flags: -std=c++20
// oracle: g++-16 clang-23

namespace std { template <class> struct tuple_size; template <decltype(sizeof 0), class> struct tuple_element; }
struct Pair { int n; template <int I> constexpr int get() const { return n + I; } };
template <> struct std::tuple_size<Pair> { static constexpr int value = 2; };
template <decltype(sizeof 0) I> struct std::tuple_element<I, Pair> { using type = long; };
struct Fields { int a : 4; mutable char b; }; struct Heir : Fields {};
constexpr int all() {
    int array[2] = {1, 2};
    auto [x, y] = array;
    auto& [p, q] = array;
    p = 5;
    const auto [a, b] = Heir{{3, 4}};
    auto [first, second] = Pair{6};
    static_assert(__is_same(decltype(p), int) && __is_same(decltype(a), const int) && __is_same(decltype(b), char));
    static_assert(__is_same(decltype(first), long));
#ifndef FIXED
    auto [few] = array; // error: ill-formed
#endif
    // variant ill-formed: auto [i, j, k] = Fields{};
    // variant ill-formed: auto [scalar] = 1;
    // variant ill-formed: auto& [l, m] = Fields{};
    // variant ill-formed: struct Split : Fields { int c; }; auto [e, f, g] = Split{};
    // variant ill-formed: class Secret { int s = 0; }; auto [s] = Secret{};
    return x + array[0] * 10 + a * 100 + [=] { return second; }() * 1000;
}
static_assert(all() == 7351);
