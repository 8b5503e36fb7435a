// GCC 16 and Clang index packs in earlier standards too, and Clang says so with __cpp_pack_indexing.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <int N, class... Ts> using Nth = Ts...[N];
template <int... Ns> constexpr int second = Ns...[1];
template <class... Ts> constexpr int firstSize(Ts...[0] first, Ts... all) { return sizeof(Ts...[0]) + first + all...[0]; }
static_assert(sizeof(Nth<1, int, char>) == 1 && second<4, 5> == 5 && firstSize<short>(1, 2) == 5);
// They allow C++23's static subscript early as well.
struct Squares { static constexpr int operator[](int n) { return n * n; } };
static_assert(Squares()[3] == 9);
