// [dcl.fct] An explicit object parameter deduces the type and category of the object.
// flags: -std=c++23
// oracle: g++-16 clang-23

struct Base {
    int n = 1;
    template <class Self> constexpr auto&& get(this Self&& self) { return static_cast<Self&&>(self).n; }
    constexpr int copy(this Base self) { return ++self.n; }
    constexpr int operator[](this const Base& self, int a, int b) { return self.n + a * b; }
    static constexpr int operator()(int n) { return n; }
#ifndef FIXED
    int implicit(this Base&) { return n; } // error: ill-formed
#endif
    // variant ill-formed: int qualified(this Base&) const;
};
struct Derived : Base { long n = 2; };
struct Converts { constexpr operator int() const { return 4; } constexpr int twice(this int n) { return 2 * n; } };
static_assert(Derived().get() == 2 && __is_same(decltype(Base().get()), int&&) && Base().copy() == 2 && Base()[2, 3] == 7);
static_assert(__is_same(decltype(&Base::copy), int (*)(Base)) && (&Base::copy)({5}) == 6 && Converts().twice() == 8 && Base()(3) == 3);
static_assert([](this auto self, int n) -> int { return n ? n + self(n - 1) : 0; }(4) == 10);
constexpr int captures() { auto f = [n = 1](this auto&& self) { return ++n; }; f(); return f(); }
static_assert(captures() == 3 && [] static { return 1; }() == 1);
