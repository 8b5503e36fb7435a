// [stmt.ranged] Temporaries in a range initialiser live for the whole loop.
// flags: -std=c++23
// oracle: g++-16 clang-23

struct Owner { int items[2] = {1, 2}; constexpr const auto& view() const { return items; } };
constexpr int sum() { int total = 0; for (int n : Owner().view()) total += n; return total; }
static_assert(sum() == 3);
