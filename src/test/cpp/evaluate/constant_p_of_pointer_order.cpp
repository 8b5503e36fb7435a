// __builtin_constant_p tells whether two pointers can be ordered, as char_traits::move asks.
// flags: -std=c++20
constexpr bool related(const char* first, const char* second) { return __builtin_constant_p(first < second); }
constexpr bool probe() {
  char one[4] = {}, other[4] = {};
  return related(one, one + 2) && !related(one, other);
}
static_assert(probe());
int changing;
static_assert(__builtin_constant_p(1 + 2) && __builtin_constant_p("text") && !__builtin_constant_p(changing));
