// [class.spaceship] A defaulted comparison goes through bases, members and array elements in order.
// flags: -std=c++20
// oracle: g++-16 clang-23

#include <compare>
struct Base { int major; auto operator<=>(const Base&) const = default; };
struct Version : Base { int parts[2]; double weight; auto operator<=>(const Version&) const = default; };
static_assert(Version{{1}, {9, 9}, 0} < Version{{2}, {0, 0}, 0} && Version{{1}, {2, 3}, 0} > Version{{1}, {2, 2}, 9});
static_assert(__is_same(decltype(Version{} <=> Version{}), std::partial_ordering) && Version{} == Version{});
static_assert((Version{{}, {}, __builtin_nan("")} <=> Version{}) == std::partial_ordering::unordered);
struct Legacy { int n; constexpr bool operator==(Legacy o) const { return n == o.n; } constexpr bool operator<(Legacy o) const { return n < o.n; } };
struct Modern { Legacy old; friend std::weak_ordering operator<=>(Modern, Modern) = default; };
static_assert(Modern{{1}} < Modern{{2}} && Modern{{2}} > Modern{{1}} && noexcept(Base{} < Base{}));
struct Deduced { Legacy old; auto operator<=>(const Deduced&) const = default; };
struct Referring { int& r; bool operator==(const Referring&) const = default; };
template <class T> concept Ordered = requires(T t) { t < t; };
template <class T> concept Equal = requires(T t) { t == t; };
static_assert(!Ordered<Deduced> && Equal<Deduced> && !Equal<Referring>);
#ifndef FIXED
struct Wrong { int operator==(const Wrong&) const = default; }; // error: ill-formed
#endif
// variant ill-formed: struct Mutable { bool operator==(const Mutable&) = default; };
// variant ill-formed: struct Plus { Plus operator+(const Plus&) const = default; };
