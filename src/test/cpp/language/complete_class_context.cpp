// [class.mem.general] Bodies, default arguments and member initialisers see the whole class.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Early {
    constexpr int get(int extra = later) const noexcept(sizeof(Early) > 1) { return value + extra + Inner::n; }
    int value = later * 2;
    struct Inner { static constexpr int n = 100; constexpr int outer() const { return later; } };
    static constexpr int later = 5;
#ifndef FIXED
    char bad[sizeof(Early)]; // error: ill-formed
#endif
    // variant ill-formed: Early again;
    // variant ill-formed: int value;
    // variant ill-formed: static int make() { return value; }
    // variant ill-formed: static auto self() -> decltype(this);
};
static_assert(Early{}.get() == 115 && Early::Inner{}.outer() == 5 && noexcept(Early{}.get()));
