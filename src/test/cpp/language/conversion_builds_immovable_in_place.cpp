// Core issue 2327: a conversion function's result is the object, so the move constructor may be deleted or private.
// flags: -std=c++17
// oracle: g++-12 g++-16 clang-23

struct Pinned { int number = 3; constexpr Pinned() {} Pinned(Pinned&&) = delete; };
class Guarded { Guarded(const Guarded&); public: constexpr Guarded() {} };
template <class T> struct Maker { constexpr explicit operator T() const { return T(); } };
constexpr Pinned pinned(Maker<Pinned>{});
constexpr Guarded guarded(Maker<Guarded>{});
static_assert(pinned.number == 3 && __is_constructible(Pinned, Maker<Pinned>) && !__is_constructible(Pinned, Pinned));
