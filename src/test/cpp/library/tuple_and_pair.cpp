// [tuple] Tuples concatenate, compare, convert and apply.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <functional>
#include <tuple>
using namespace std;
constexpr auto joined = tuple_cat(tuple(1, 'a'), pair(2.5, true), tuple<>());
static_assert(is_same_v<decltype(joined), const tuple<int, char, double, bool>> && get<double>(joined) == 2.5);
static_assert(tuple(1, 2) < tuple(1L, 2.5) && apply(plus(), pair(1, 2)) == 3 && sizeof(tuple<less<>, int>) == 4);
constexpr int swapped() { int a = 1, b = 2; tie(a, b) = tuple(b, a); tie(ignore, b) = pair(0, b + 5); return a * 10 + b; }
static_assert(swapped() == 26);
constexpr pair<pair<int, int>, int> pieces(piecewise_construct, tuple(1, 2), tuple());
static_assert(pieces.first.second == 2 && make_from_tuple<pair<int, long>>(tuple(3, 4)).second == 4);
#ifndef FIXED
int missing = get<long>(joined); // error: ill-formed
#endif
