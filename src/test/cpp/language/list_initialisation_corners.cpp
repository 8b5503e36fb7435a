// [dcl.init.list] A single element of the same class copies; references bind to a temporary.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <initializer_list>
struct Any { int n; template <class T> constexpr Any(T) : n(1) {} };
struct Aggregate { Any first; };
constexpr Aggregate source{0}, copy{source};
struct List { int size; constexpr List(std::initializer_list<List> l) : size(l.size()) {} constexpr List(int) : size(-1) {} };
static_assert(List{1, {2, 3}, {}}.size == 3 && List{}.size == 0 && List{List{1, 2}}.size == 1);
constexpr int seven = 7;
constexpr const int &same{seven}, &fresh{8};
constexpr const long& converted{seven};
static_assert(&same == &seven && fresh == 8 && converted == 7);
constexpr std::initializer_list<std::initializer_list<int>> jagged = {{1}, {2, 3}};
static_assert(jagged.begin()[1].begin()[1] == 3);
constexpr char text[]{"ab"}, rows[][3] = {"a", {"bc"}, 'd'};
static_assert(sizeof text == 3 && sizeof rows == 9 && rows[2][0] == 'd');
struct Index { constexpr int operator[](List l) const { return l.size; } constexpr int operator+=(List l) const { return l.size; } };
constexpr int assigned() { int n = 5; n = {}; n += 2; return n; }
static_assert(Index()[{1, 2}] == 2 && (Index() += {1}) == 1 && assigned() == 2);
template <class T> constexpr int element(std::initializer_list<T>) { return sizeof(T); }
template <class T, int R, int C> constexpr int shape(const T (&)[R][C]) { return R * 10 + C; }
static_assert(element({1L, 2L}) == 8 && shape({{1, 2, 3}, {4, 5, 6}}) == 23);
#ifndef FIXED
int& temporary{1}; // error: ill-formed
#endif
// variant ill-formed: int doubled = {{1}};
// variant ill-formed: int empty = element({});
