// GNU's builtins and traits give the values that g++ gives.
// flags: -std=gnu++20
// oracle: g++-16
#include <type_traits>

struct Narrow { int three : 3; };
static_assert(__builtin_add_overflow_p(2, 2, Narrow{}.three) && !__builtin_add_overflow_p(2, 1, Narrow{}.three));

struct Plain { int first; struct { int inner; short more; }; };
struct Other { int first; struct { int inner; long more; }; };
struct Spaced { int first; alignas(8) int inner; };
struct Flat { int first, inner; };
struct Nested { struct { int first, second; }; };
static_assert(std::is_corresponding_member(&Plain::first, &Other::first) && !std::is_corresponding_member(&Flat::inner, &Spaced::inner));
static_assert(std::is_pointer_interconvertible_with_class(&Nested::first) && !std::is_pointer_interconvertible_with_class(&Nested::second));

struct Mixed { Mixed(Mixed&); Mixed(const Mixed&) noexcept; };
static_assert(!__has_nothrow_copy(Mixed) && __has_nothrow_copy(Flat));

struct Loud { ~Loud() noexcept(false) = default; };
struct Referring { int& target; };
static_assert(std::is_nothrow_default_constructible_v<Loud>);
static_assert(!__has_unique_object_representations(__complex__ float) && !__has_unique_object_representations(Referring));

struct Explicit { explicit operator int() const; };
#ifndef __clang__
static_assert(std::is_constructible_v<int, Explicit> && !std::is_constructible_v<const int&, Explicit>);
#endif

using Four = int __attribute__((vector_size(16)));
constexpr Four numbers = {1, 0, -1, 2}, both = numbers && 1, neither = !numbers, either = 0 || numbers;
static_assert(both[0] == -1 && both[1] == 0 && neither[1] == -1 && either[3] == -1);
static_assert(sizeof (Flat){1, 2} == 8);
