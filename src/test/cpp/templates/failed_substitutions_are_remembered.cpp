// Each overload's signature tries all the earlier ones, which must not take exponential time.
// flags: -std=c++17
// oracle: g++-12 clang-23
template <class T> constexpr int pick() { return 7; }
#define ONE(n) template <class T> auto pick() -> decltype(pick<void>(), n, *T());
#define SIX(n) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6)
SIX(1) SIX(2) SIX(3) SIX(4) SIX(5) SIX(6)
static_assert(pick<void>() == 7);
