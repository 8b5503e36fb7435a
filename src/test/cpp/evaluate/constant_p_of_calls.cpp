// __builtin_constant_p evaluates calls, which libraries use to ask whether an expression is constant.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

constexpr int half(int n) { return 12 / n; }
int later(int);
static_assert(__builtin_constant_p(half(2)) && !__builtin_constant_p(half(0)) && !__builtin_constant_p(later(2)));
template <bool B> constexpr bool value = B;
template <class T> concept Early = value<__builtin_constant_p(((void)T().size(), 0))>;
struct Fixed { constexpr int size() const { return 1; } };
struct Open { int size() const; };
static_assert(Early<Fixed> && !Early<Open>);
