// [special] Only the most constrained special member is eligible.
// flags: -std=c++20
// oracle: g++-16 clang-23

template <class T> struct Optional {
    union { char none; T value; };
    constexpr Optional() : none() {}
    Optional(const Optional&) requires(__is_trivially_copyable(T)) = default;
    constexpr Optional(const Optional&) : none(1) {}
    ~Optional() requires(__is_trivially_copyable(T)) = default;
    constexpr ~Optional() {}
};
struct Heavy { Heavy(const Heavy&); ~Heavy(); };
static_assert(__is_trivially_copyable(Optional<int>) && !__is_trivially_copyable(Optional<Heavy>));
template <class T> constexpr int copied() { Optional<T> a, b = a; return b.none; }
static_assert(copied<int>() == 0 && copied<Heavy>() == 1);
template <class T> struct Wrap { constexpr explicit(sizeof(T) > 4) Wrap(T) {} template <class U> explicit(sizeof(U) > 4) operator U*(); };
static_assert(__is_convertible(int, Wrap<int>) && !__is_convertible(long, Wrap<long>));
static_assert(__is_convertible(Wrap<int>, int*) && !__is_convertible(Wrap<int>, long*) && __is_constructible(long*, Wrap<int>));
