// [range.adaptors] Views compose lazily and keep their categories.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <algorithm>
#include <array>
#include <ranges>
#include <string_view>
#include <vector>
namespace views = std::views;
using std::ranges::equal;
using namespace std::literals;
static_assert(equal(views::iota(1) | views::filter([](int n) { return n % 3 == 0; }) | views::drop(1) | views::take(2), std::array{6, 9}));
static_assert(equal("a,bc,,d"sv | views::split(',') | views::transform(std::ranges::size), std::array{1u, 2u, 0u, 1u}));
static_assert(equal("a b"sv | views::lazy_split(' ') | views::join, "ab"sv));
constexpr std::pair<int, char> pairs[] = {{1, 'a'}, {2, 'b'}, {5, 'c'}};
static_assert(equal(pairs | views::take_while([](auto p) { return p.first < 5; }) | views::values | views::reverse, "ba"sv));
static_assert(std::ranges::random_access_range<decltype(pairs | views::keys)> && !std::ranges::contiguous_range<decltype(pairs | views::keys)>);
static_assert(std::is_same_v<decltype(std::ranges::find(std::vector<int>(), 1)), std::ranges::dangling>);
constexpr bool sorted() {
    std::vector<std::pair<int, char>> items(pairs, pairs + 3);
    std::ranges::sort(items, std::ranges::greater(), &std::pair<int, char>::second);
    auto nested = std::vector<std::vector<int>>{{1}, {}, {2, 3}} | views::join | views::common;
    return items[0].first == 5 && std::vector(nested.begin(), nested.end()) == std::vector{1, 2, 3};
}
static_assert(sorted());
