// A block has its own default arguments, and a lambda that copies sees const names even in unevaluated operands.
// flags: -std=c++20
// oracle: g++-16 clang-23
constexpr int same(int number = 1) { return number; }
constexpr int inner() { constexpr int same(int = 7); return same(); }
static_assert(inner() == 7 && same() == 1);

void copy(int number) {
    [=] { static_assert(__is_same(decltype((number)), const int&) && __is_same(decltype(number), int)); };
    [&] { static_assert(__is_same(decltype((number)), int&)); };
}
#ifndef FIXED
int operator<; // error: ill-formed
#endif
