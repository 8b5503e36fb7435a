// A baked value that depends on __PRETTY_FUNCTION__ has the compiler's own text, even where Kiln's differs.
// mode: build
// flags: -std=c++20 -fconstexpr-steps=0
// stdout: 1 1
#include <cstdio>

constexpr unsigned stretch(unsigned seed, int rounds) {
  for (int i = 0; i < rounds; ++i) seed = seed * 31 + 7;
  return seed;
}
constexpr unsigned hash(const char* text) { return *text ? hash(text + 1) * 131 + *text : 0; }
template <class T> constexpr unsigned identity() { return hash(__PRETTY_FUNCTION__); }
constexpr unsigned abbreviated(auto) { return hash(__PRETTY_FUNCTION__); }
template <unsigned Seed> struct Seeded { static constexpr unsigned seed = Seed; };

constexpr unsigned plain = stretch(identity<int*>(), 30'000);
constexpr unsigned indirect = stretch(Seeded<abbreviated(1)>::seed, 30'000);

int main(int count, char**) {
  std::printf("%d %d\n", plain == stretch(identity<int*>(), 30'000 * count), indirect == stretch(abbreviated(count), 30'000));
}
