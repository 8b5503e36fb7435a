// [res.on.arguments] Misusing a library type ends in the undefined behaviour behind it.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <array>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>
static_assert(std::vector{1, 2}[1] == 2);
#ifndef FIXED
constexpr char a = [] { std::string_view v = std::string("short"); return v[0]; }(); // error: dangling
#endif
// variant dangling: constexpr int b = [] { std::vector v{1, 2}; int& r = v.back(); v.pop_back(); return r; }();
// variant dangling: constexpr int c = [] { std::vector v{1}; for (int n : v) v.push_back(n); int* p = v.data(); v.reserve(9); return *p; }();
// variant dangling: constexpr int d = [] { std::span<const int> s; { std::array a{1}; s = a; } return s[0]; }();
// variant dangling: constexpr int e = [] { std::optional<std::vector<int>> o(std::in_place, 1); auto& v = *o; o.reset(); return v.size(); }();
// variant inactive-union-member: constexpr int f = [] { std::variant<int, char> v; int& r = std::get<0>(v); v = 'a'; return r; }();
// variant dangling: constexpr int g = [] { std::vector<int> v; v.reserve(2); return *v.data(); }();
// variant dangling: constexpr int h = [] { std::initializer_list<int> l; l = {1, 2}; return *l.begin(); }();
// variant null-dereference: constexpr int i = (std::vector<int>()[0], 1);
// variant bad-delete: constexpr int j = [] { std::allocator<int> a; a.deallocate(a.allocate(3), 2); return 1; }();
// variant inactive-union-member: constexpr int k = [] { std::variant<int, char> v; int& r = std::get<0>(v); v = 'a'; std::fill_n(&r, 1, 0); return 1; }();
