// [over.match.oper] Comparisons are rewritten and reversed when that matches better.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <compare>
struct Metres {
    int n;
    constexpr bool operator==(int other) const { return n == other; }
    constexpr auto operator<=>(int other) const { return n <=> other; }
};
static_assert(3 == Metres{3} && 4 != Metres{3} && 2 < Metres{3} && Metres{3} >= 3 && (5 <=> Metres{3}) > 0);
struct Odd {
    constexpr bool operator==(const Odd&) const { return true; }
    constexpr bool operator!=(const Odd&) const { return true; }
};
static_assert(Odd{} != Odd{});
struct OnlyOrder { constexpr auto operator<=>(const OnlyOrder&) const { return std::weak_ordering::less; } };
static_assert(OnlyOrder{} < OnlyOrder{});
#ifndef FIXED
bool equal = OnlyOrder{} == OnlyOrder{}; // error: ill-formed
#endif
// variant ill-formed: struct NotBool { int operator==(NotBool) const; }; bool b = NotBool{} != NotBool{};
// variant ill-formed: auto mixed = -1 <=> 1u;
// variant ill-formed: auto truth = true <=> 1;
