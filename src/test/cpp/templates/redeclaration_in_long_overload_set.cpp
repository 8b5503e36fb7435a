// [basic.link] A declaration finds its function however many overloads and friends have the same name.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23

#include <utility>

template <int N> struct Slot { friend constexpr int number(Slot); };
template <int N> struct Filler { friend constexpr int number(Slot<N>) { return N; } };
template <int... Ns> constexpr int total(std::integer_sequence<int, Ns...>) {
  static_assert((sizeof(Slot<Ns>) + ...) == (sizeof(Filler<Ns>) + ...));
  return (number(Slot<Ns>()) + ...);
}
static_assert(total(std::make_integer_sequence<int, 50>()) == 1225);

#define FIVE(T) constexpr int size(T), size(T*), size(T**), size(T***), size(T****);
FIVE(char) FIVE(short) FIVE(int) FIVE(long) FIVE(float) FIVE(double) FIVE(bool) FIVE(unsigned)
constexpr int size(const short) { return 2; }
static_assert(size(short()) == 2);
#ifndef FIXED
constexpr long size(int*); // error: ill-formed
#endif
