// A class is literal if it constructs and destroys its anonymous union's members itself.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23
struct Owner { constexpr Owner() {} constexpr ~Owner() {} };
template <class T> struct Maybe {
    union { T value; };
    constexpr Maybe() {}
    constexpr ~Maybe() {}
};
constexpr int one() { Maybe<Owner> empty; return 1; }
static_assert(one() == 1);
