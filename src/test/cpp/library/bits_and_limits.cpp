// [bit] Bit operations, limits and safe comparisons are constant.
// flags: -std=c++23
// oracle: g++-16 clang-23

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>
static_assert(std::popcount(0xf0f0u) == 8 && std::countl_zero(std::uint8_t(1)) == 7 && std::bit_ceil(100u) == 128 && std::rotr(1u, 1) == 1u << 31);
static_assert(std::byteswap(std::uint16_t(0x1234)) == 0x3412 && std::bit_cast<std::uint32_t>(1.f) == 0x3f800000 && std::endian::native == std::endian::little);
static_assert(std::cmp_less(-1, 1u) && !std::in_range<signed char>(200) && std::to_integer<int>(std::byte{3} << 2) == 12);
static_assert(std::numeric_limits<long double>::digits == 64 && std::numeric_limits<double>::denorm_min() / 2 == 0);
static_assert(std::midpoint(std::numeric_limits<int>::max(), 1) == 1 << 30 && std::lcm(4, 6L) == 12 && std::numbers::pi_v<float> == 3.14159265f);
static_assert(std::strong_order(-0.0L, 0.0L) < 0 && std::strong_order(2.0L, 1.0L) > 0);
