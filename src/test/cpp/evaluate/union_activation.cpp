// [class.union] Assignment begins nested members and array members, and a copy keeps the active member.
// flags: -std=c++20
struct Empty {};
struct Pair { int first, second; };
union Inner { Empty nothing; Pair pair; char text[4]; };
union Outer { long number; Inner inner; };
constexpr Outer make(int which) {
  Outer outer{7};
  if (which == 1) { outer.inner.pair.second = 2; outer.inner.pair.first = 1; }
  if (which == 2) for (int i = 0; i < 4; ++i) outer.inner.text[i] = char('a' + i);
  if (which == 3) outer.inner.nothing = Empty{};
  Outer copy = outer;
  return copy;
}
static_assert(make(0).number == 7);
static_assert(make(1).inner.pair.second == 2);
constexpr Outer kept = make(2), blank = make(3);
constexpr const char* letters = kept.inner.text;
static_assert(letters[3] == 'd');
