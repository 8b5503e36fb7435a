// [stmt.ranged] A range uses member begin and end, or those found by its arguments.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <initializer_list>
namespace counting {
struct Up { int limit; int begin; };
struct End { int n; };
struct Cursor { int n; constexpr int operator*() const { return n; } constexpr void operator++() { ++n; } constexpr bool operator==(End e) const { return n == e.n; } };
constexpr Cursor begin(Up) { return {0}; }
constexpr End end(Up u) { return {u.limit}; }
}
constexpr int total() {
    int sum = 0, grid[2][2] = {{1, 2}, {3, 4}};
    for (int begin = 10; int n : counting::Up{4}) sum += n * begin;
    for (auto& [a, b] : grid) b *= a;
    for (auto& row : grid) for (int n : row) sum += n;
    for (auto n : {100, 200}) sum += n;
    return sum;
}
static_assert(total() == 378);
