// Bit counts, downcasts of `this` and copies of whole objects agree with their definitions.
// flags: -std=c++20
// oracle: g++-12 clang-23
constexpr bool countsAgree() {
  for (int low = 0; low < 64; ++low) {
    for (int high = low; high < 64; ++high) {
      const unsigned long long word = 1ULL << low | 1ULL << high;
      if (__builtin_ctzll(word) != low || __builtin_clzll(word) != 63 - high || __builtin_popcountll(~word) != 62 + (low == high)) return false;
      if (high < 32 && (__builtin_ctz(word) != low || __builtin_clz(word) != 31 - high || __builtin_popcount(~word) != 30 + (low == high))) return false;
    }
  }
  return true;
}
static_assert(countsAgree());

constexpr int lowestBits(unsigned from) {
  int total = 0;
  for (unsigned word = 3; word != from; --word) total += __builtin_ctz(word);
  return total;
}
static_assert(lowestBits(0) == 1);

template <class Derived>
struct Neighbourly {
  constexpr int next() const { return (static_cast<const Derived*>(this) + 1)->value; }
};

struct Item : Neighbourly<Item> {
  int value;
  const int* link;
  constexpr int withNext() const { return value + next(); }
};

struct Shelf {
  Item items[8];
};

constexpr int afterCopies(bool complete) {
  const int linked = 100;
  Shelf first;
  for (int i = 0; i < 8; ++i) first.items[i].link = &linked;
  for (int i = 0; i < 8 - !complete; ++i) first.items[i].value = i;
  const Shelf second = first;
  Shelf third = second;
  third.items[3].value = 30;
  first = third;
  return first.items[2].withNext() + *first.items[7].link;
}
static_assert(afterCopies(true) == 132);

template <int Size>
struct Text {
  char letters[Size];
};

// The elements start at every offset within a word.
template <int Size>
constexpr bool copiesAtAnyOffset() {
  Text<Size> texts[9]{};
  for (int from = 0; from < 8; ++from) {
    for (int to = 0; to < 8; ++to) {
      for (int i = 0; i < 9 * Size; ++i) texts[i / Size].letters[i % Size] = char(i * 7);
      texts[to] = texts[from];
      for (int i = 0; i < 9 * Size; ++i) {
        if (texts[i / Size].letters[i % Size] != char((i / Size == to ? from * Size + i % Size : i) * 7)) return false;
      }
    }
  }
  return true;
}
static_assert(copiesAtAnyOffset<3>() && copiesAtAnyOffset<9>() && copiesAtAnyOffset<27>());

struct Packet {
  unsigned short kind : 4, size : 12;
  signed char bytes[6];
  double weight;
};
struct Words {
  unsigned long long head, tail;
};
static_assert(__builtin_bit_cast(Words, Words{1, 2}).tail == 2);
#ifndef __clang__
static_assert(__builtin_bit_cast(Words, Packet{5, 0x123, {-1, 2}, 1.0}).head == 0x02FF1235);
static_assert(__builtin_bit_cast(Packet, Words{0x80FF1235, 0}).bytes[1] == -128);
#endif

#ifndef FIXED
constexpr int ofZero = lowestBits(-1);  // error: not-constant
#endif
// variant uninitialized-read: constexpr int partial = afterCopies(false);
