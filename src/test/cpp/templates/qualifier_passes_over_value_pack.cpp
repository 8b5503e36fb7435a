// [basic.lookup.qual.general] A name before :: is never a variable, so a pack of that name is not used there.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23

namespace parts { constexpr int first(int n, ...) { return n; } constexpr int count = 2; }
template <class... Ts> constexpr int head(Ts... parts) { return parts::first(parts...); }
template <int... parts> constexpr int scaled = ((parts::count * parts) + ...);
static_assert(head(4, 5) == 4 && scaled<1, 2> == 6);
