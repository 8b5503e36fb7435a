// A value that is seeded from the time or a file's name agrees with what the compiler makes of the same seed.
// mode: build
// flags: -std=c++20 -fconstexpr-steps=0 -Werror -fmacro-prefix-map==elsewhere/
// stdout: 1 1
#include <cstdio>
#include <source_location>

constexpr unsigned hash(const char* text) { return *text ? hash(text + 1) * 131 + *text : 0; }
constexpr unsigned stretch(unsigned seed, int rounds) {
  for (int i = 0; i < rounds; ++i) seed = seed * 31 + 7;
  return seed;
}

constexpr unsigned when = hash(__DATE__ __TIME__ __TIMESTAMP__);
constexpr unsigned where = hash(std::source_location::current().file_name()) + hash(__builtin_FILE());
constexpr unsigned keys[] = {stretch(when, 30'000), stretch(where, 30'000)};

int main(int count, char**) {
  std::printf("%d %d\n", keys[0] == stretch(when, 30'000 * count), keys[1] == stretch(where, 30'000 * count));
}
