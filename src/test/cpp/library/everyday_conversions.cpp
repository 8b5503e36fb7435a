// Integers convert to complex numbers, and braces allow explicit conversion functions.
// flags: -std=c++20
// oracle: g++-12 g++-16 clang-23
#include <type_traits>

struct Seconds { long count; constexpr explicit Seconds(long n) : count(n) {} };
struct Clock { constexpr explicit operator Seconds() const { return Seconds(60); } };
static_assert(Seconds{Clock()}.count == 60);

struct Incomplete;
static_assert(!std::is_default_constructible_v<Incomplete[]>);

template <unsigned long Size> struct Storage { struct type { char bytes[Size]; }; };
void local() {
    const unsigned long size = std::extent_v<int[4]>;
    static_assert(sizeof(Storage<size>::type) == 4);
}

#include <complex>
constexpr std::complex<double> one = 1;
static_assert(one.real() == 1 && one.imag() == 0);
