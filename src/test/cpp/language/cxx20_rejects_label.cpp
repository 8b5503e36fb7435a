// Before C++23 a constexpr function may hold no label.
// flags: -std=c++20 -pedantic-errors
// oracle: g++-12 g++-16 clang-23
constexpr int answer() {
#ifndef FIXED
start: // error: ill-formed
#endif
    return 42;
}
static_assert(answer() == 42);
