// [expr.type.conv] Decay copies, size literals, and relaxed constexpr functions.
// flags: -std=c++23
// oracle: g++-16 clang-23

constexpr int copy(int n) { auto&& r = auto(n); ++r; return n + auto{r}; }
static_assert(copy(1) == 3 && __is_same(decltype(auto("a")), const char*) && __is_same(decltype(1uz), unsigned long) && __is_same(decltype(1z), long));
constexpr int table(int i) { static constexpr int values[] = {4, 5}; if (i > 1) { goto end; } return values[i]; end: }
static_assert(table(1) == 5);
constexpr int alias() { int sum = 0; for (using T = int; T n : "ab") sum += n; [[assume(sum > 0)]]; return sum; }
static_assert(alias() == 195 && '\x{41}' == 'A' && '\o{101}' == 'A');
template <int N> constexpr int length(const int (&)[N]) { return N; }
constexpr int unknown(const int (&r)[3]) { constexpr int n = length(r); return n; }
int&& moved(int&& n) { return n; }
template <class T> void never() { static_assert(false); }
#ifndef FIXED
int& dangling(int n) { return n; } // error: ill-formed
#endif
