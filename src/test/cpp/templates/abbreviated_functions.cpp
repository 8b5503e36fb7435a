// [dcl.fct] Each auto parameter invents a template parameter, after those written.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T, class U> concept Same = __is_same(T, U);
template <class T> constexpr int sizes(T, auto b, const auto&... rest) { return sizeof(T) * 100 + sizeof b * 10 + sizeof...(rest); }
static_assert(sizes<char, short>(1, 2, 3, 4) == 122);
constexpr int declared(auto, auto*);
constexpr int declared(auto, auto*) { return 1; }
constexpr int callback(auto (*f)(int)) { return f(1); }
struct Member { constexpr Member(auto) {} constexpr Same<int> auto get(Same<int> auto n) const; friend constexpr bool operator==(Member, auto) { return true; } };
constexpr Same<int> auto Member::get(Same<int> auto n) const { return n; }
template <Same<char> auto C> constexpr char letter = C;
static_assert(declared(1, "") == 1 && Member(1).get(2) == 2 && 1.5 == Member(0) && letter<'a'> == 'a');
#ifndef FIXED
char number = letter<1>; // error: ill-formed
#endif
// variant ill-formed: Same<int> auto wrong() { return 1L; }
// variant ill-formed: struct Untyped { friend constexpr operator==(Untyped, auto) { return true; } };
