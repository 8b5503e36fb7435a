// [optional] Optional and expected values chain, and own what they hold.
// flags: -std=c++23
// oracle: g++-16 clang-23

#include <expected>
#include <optional>
#include <string>
constexpr std::optional<int> half(int n) { return n % 2 ? std::nullopt : std::optional(n / 2); }
static_assert(half(12).and_then(half).transform([](int n) { return n * 1.5; }) == 4.5 && half(3).or_else([] { return half(2); }) == 1);
static_assert(half(1) < half(2) && (half(4) <=> 2) == 0 && std::is_trivially_copyable_v<std::optional<int>>);
constexpr bool owns() {
    std::optional<std::string> a(std::in_place, 40, 'x'), b;
    a.swap(b);
    std::expected<std::string, int> e = *b;
    e = std::unexpected(3);
    return !a && b->size() == 40 && e.error() == 3 && e.value_or("none") == "none";
}
static_assert(owns());
