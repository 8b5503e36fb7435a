// [over.over] The target type selects one function of an overload set.
// flags: -std=c++20
// oracle: g++-16 clang-23

constexpr int f(int) { return 1; }
constexpr int f(long) noexcept { return 2; }
template <class T> constexpr int f(T) { return 3; }
template <class T> constexpr int f(T*) { return 4; }
constexpr int (*a)(int) = f, (*b)(long) = &f, (*c)(char) = f, (&d)(int*) = f;
static_assert(a(0) == 1 && b(0) == 2 && c(0) == 3 && d(nullptr) == 4 && static_cast<int (*)(int)>(f<>)(0) == 3);
struct S { constexpr int m() { return 1; } constexpr int m() const { return 2; } static constexpr int m(int) { return 3; } };
constexpr int (S::*member)() const = &S::m;
constexpr int (*plain)(int) = &S::m;
static_assert((S().*member)() == 2 && plain(0) == 3);
template <class T> constexpr int one(T) { return 5; }
constexpr auto single = one<int>;
static_assert(single(0) == 5);
#ifndef FIXED
auto unknown = f; // error: ill-formed
#endif
// variant ill-formed: void (*wrong)(int) = f;
// variant ill-formed: int (*promise)(int) noexcept = a;
// variant ill-formed: int (S::*bare)() = S::m;
// variant ill-formed: auto bound = S().m;
