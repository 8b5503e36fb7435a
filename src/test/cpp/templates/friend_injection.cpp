// [temp.inject] Instantiating a class defines its friend, which later code can detect.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <int N> struct Key { friend constexpr auto stored(Key); };
template <int N, class T> struct Store { friend constexpr auto stored(Key<N>) { return T{}; } };
template <int N, auto = [] {}> constexpr bool isStored = requires { stored(Key<N>{}); };
static_assert(!isStored<0>);
static_assert(sizeof(Store<0, long>) == 1);
static_assert(isStored<0> && __is_same(decltype(stored(Key<0>{})), long));
class Secret { int n = 7; };
constexpr int Secret::*reveal();
template <int Secret::*P> struct Rob { friend constexpr int Secret::*reveal() { return P; } };
template struct Rob<&Secret::n>;
static_assert(Secret{}.*reveal() == 7);
