// A local table that is only read needs no copy, yet keeps its bounds, its lifetime and an address of its own.
// flags: -std=c++20
// oracle: none
#include <array>

constexpr auto squares() {
  std::array<int, 100> table{};
  for (int i = 0; i < 100; ++i) table[i] = i * i;
  return table;
}

constexpr int square(int index) {
  constexpr auto table = squares();
  return *(table.data() + index);  // error: out-of-bounds
}

constexpr int total() {
  constexpr auto table = squares();
  int sum = 0;
  for (int entry : table) sum += entry;
  return sum;
}

constexpr bool isOwn(const int* outer, int depth) {
  constexpr auto table = squares();
  return depth == 0 ? table.data() != outer : isOwn(table.data(), depth - 1);
}

constexpr int changed(int index) {
  char digits[] = "0123456789012345678901234567890123456789";
  return ++digits[index % 40];
}

constexpr int outlived(int index) {
  const int* entry;
  {
    constexpr auto table = squares();
    entry = &table[index % 100];
    if (index < 50'000) return *entry;
  }
  return *entry;
}

constexpr bool holds(int rounds) {
  for (int i = 0; i < rounds; ++i) {
    int index = i % 100;
#ifndef FIXED
    if (i == 49'999) index = 100;
#endif
    if (square(index) != index * index || outlived(i) != index * index || !isOwn(nullptr, 1) || changed(i) != '1' + i % 10) return false;
  }
  return total() == 328'350;
}
static_assert(holds(50'000));
// variant dangling: static_assert(holds(50'001));
