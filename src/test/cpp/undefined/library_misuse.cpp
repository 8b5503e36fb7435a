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
