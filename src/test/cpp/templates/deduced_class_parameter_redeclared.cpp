// [temp.over.link] Two heads are equivalent when their parameters are placeholders for the same class template.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

template <class T> struct Left { constexpr Left(T) {} };
template <Left L, auto... Rest> constexpr int which();
template <Left L, auto... Rest> constexpr int which() { return 1 + sizeof...(Rest); }
static_assert(which<Left(1), 2>() == 2);
