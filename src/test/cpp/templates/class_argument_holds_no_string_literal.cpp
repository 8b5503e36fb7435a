// [temp.arg.nontype] No member of a template argument points into a string literal, so such an overload drops out.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

template <class T> struct Held { constexpr Held(T given) : value(given) {} T value; };
template <int N> struct Text { constexpr Text(const char (&)[N]) {} };
template <Held H> constexpr int kind() { return 1; }
template <Text T> constexpr int kind() { return 2; }
static_assert(kind<7>() == 1 && kind<"seven">() == 2);
