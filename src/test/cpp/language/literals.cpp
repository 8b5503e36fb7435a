// [lex.ext] A suffix picks a cooked, raw or template literal operator.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int operator""_n(unsigned long long) { return 1; }
constexpr int operator""_n(long double) { return 2; }
constexpr int operator""_n(char) { return 3; }
constexpr int operator""_n(const char16_t*, decltype(sizeof 0) n) { return 10 + n; }
constexpr char operator""_raw(const char* text) { return text[1]; }
template <char... C> constexpr int operator""_count() { return sizeof...(C); }
template <int N> struct Text { char data[N]; constexpr Text(const char (&s)[N]) { for (int i = 0; i < N; ++i) data[i] = s[i]; } };
template <Text T> constexpr char operator""_last() { return T.data[sizeof T.data - 2]; }
static_assert(1_n == 1 && 1._n == 2 && 'a'_n == 3 && u"ab" "\U0001F600"_n == 14 && 0x1_raw == 'x' && 1'000.5_count == 7);
static_assert("xyz"_last == 'z' && 0b101 == 5 && 017 == 15 && 0x1.8p1 == 3 && '\377' == -1 && sizeof R"x(a\n)x" == 4);
#ifndef FIXED
int unknown = 1_missing; // error: ill-formed
#endif
// variant ill-formed: int octal = 09;
