// [expr.mptr.oper], [conv.mem] Pointers to members keep their meaning through conversions in both directions.
// flags: -std=c++17
struct Left { int left = 1; };
struct Right { int right = 2; constexpr int twice() const { return 2 * right; } };
struct Both : Left, Right { int own = 3; };
constexpr Both both;
constexpr int Both::*inherited = &Right::right;
constexpr int (Both::*function)() const = &Right::twice;
constexpr int Right::*beyond = static_cast<int Right::*>(&Both::own);
static_assert(both.*inherited == 2 && (both.*function)() == 4);
static_assert(static_cast<const Right&>(both).*beyond == 3);
static_assert(inherited != &Both::own && inherited == &Right::right && inherited != nullptr);
