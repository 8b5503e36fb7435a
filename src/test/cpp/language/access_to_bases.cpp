// [class.access.base] A private base is reached only by members, friends and C-style casts.
// flags: -std=c++20
// oracle: g++-16 clang-23

struct Base { int value = 3; static constexpr int id = 1; };
class Hidden : Base {
public:
    using Base::value;
    constexpr const Base& base() const { return *this; }
};
constexpr Hidden hidden;
static_assert(hidden.value == 3 && ((const Base&)hidden).value == 3 && &hidden.base() == (const Base*)&hidden);
static_assert(!__is_convertible(Hidden*, Base*) && __is_base_of(Base, Hidden));
struct Below : Hidden {
    ::Base fine;
#ifndef FIXED
    Base injected; // error: ill-formed
#endif
};
// variant ill-formed: const Base* implicit = &hidden;
// variant ill-formed: int id = Hidden::id;
// variant ill-formed: Hidden* down(Base* b) { return static_cast<Hidden*>(b); }
// variant ill-formed: int Hidden::*member = &Base::value;
