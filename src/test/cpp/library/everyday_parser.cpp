// [expr.const] Strings, vectors and algorithms combine in one evaluation.
// flags: -std=c++20
// oracle: g++-16

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>
struct Entry { std::string key; std::vector<int> values; auto operator<=>(const Entry&) const = default; };
constexpr std::vector<Entry> parse(std::string_view text) {
    std::vector<Entry> entries;
    while (!text.empty()) {
        auto line = text.substr(0, text.find(';'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        Entry& entry = entries.emplace_back(std::string(line.substr(0, line.find('='))));
        std::transform(line.begin() + entry.key.size() + 1, line.end(), std::back_inserter(entry.values), [](char c) { return c - '0'; });
    }
    std::ranges::sort(entries);
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    return entries;
}
constexpr auto text = "zeta=12;a rather long key that leaves the buffer=345;zeta=12;b=";
constexpr auto sums = [] {
    std::array<int, parse(text).size()> result{};
    std::ranges::transform(parse(text), result.begin(), [](std::span<const int> s) { return std::reduce(s.begin(), s.end()); }, &Entry::values);
    return result;
}();
static_assert(sums == std::array{12, 0, 3});
constexpr bool bits() { std::vector<bool> v(70); v[69] = true; v.flip(); v.insert(v.begin(), false); return std::count(v.begin(), v.end(), true) == 69; }
constexpr bool edits() { std::string s = "hello"; s.replace(1, 3, s).insert(0, 20, '-').erase(0, 19); s += s; return s == "-hhelloo-hhelloo"; }
static_assert(bits() && edits());
