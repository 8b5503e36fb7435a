// [temp.names] After a dot, a variable template takes arguments even inside another argument list.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23

struct Tag { template <class T> static constexpr int size = sizeof(T); template <int N> static constexpr int twice = 2 * N; };
constexpr Tag tag;
template <int... Ns> constexpr int sum = (Ns + ...);
static_assert(sum<tag.size<const char*>> == 8 && sum<tag.twice<2>, tag.twice<3> + 1> == 11);
struct Box { int size; };
constexpr Box box{1};
constexpr int less = sum<box.size < 2>;
static_assert(less == 1);
