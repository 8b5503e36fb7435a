// <kiln/nn.hpp>: datasets, IDX, CSV and random numbers, and the messages for bad data.
// mode: build
// flags: -std=c++20 -Wall -Wextra -Werror
// oracle: g++-12 clang-23
// stdout: the IDX data is compressed: run gunzip on it first
// stdout: this is not IDX data, which starts with two zero bytes, a type and a rank
// stdout: the IDX data has the unknown type 7
// stdout: the IDX data has 2 dimensions, but idx<...> expects 1
// stdout: the IDX data ends inside its header
// stdout: dimension 2 of the IDX data is 3 but idx<...> expects 4
// stdout: the IDX data has 17 bytes, but its header promises 18
// stdout: there is no sample 2 in IDX data of 2
// stdout: line 3 of the CSV data has 3 fields, but csv<...> expects 2
// stdout: field 1 on line 1 of the CSV data is not a number: for a header, pass {.header = true}
// stdout: field 2 on line 3 of the CSV data is not a number
// stdout: field 2 on line 1 of the CSV data is empty
// stdout: field 1 on line 1 of the CSV data is too large
// stdout: the quotation on line 2 of the CSV data never ends
// stdout: text follows a quotation on line 1 of the CSV data
// stdout: the dataset has 2 inputs but 1 targets
// stdout: cannot slice from 2 to 9 in a dataset of 6
// stdout: there is no sample 1 in a dataset of 1
// stdout: the label at index 3 is not a whole number below 3
// stdout: training overflowed in epoch 2 - lower the rate
#include <cassert>
#include <cstdio>
#include <kiln/nn.hpp>
#include <numeric>
#include <set>

namespace nn = kiln::nn;
using Bytes = std::vector<unsigned char>;

constexpr unsigned char pixels[] = {0, 0, 8, 2, 0, 0, 0, 2, 0, 0, 0, 3, 1, 2, 3, 4, 5, 255};
static_assert(nn::idx<3>(pixels).size() == 2 && nn::idx<3>(pixels)[1][2] == 255);

constexpr double only(unsigned char type, auto... bytes) {
  return nn::idx(Bytes{0, 0, type, 1, 0, 0, 0, 1, static_cast<unsigned char>(bytes)...})[0];
}
static_assert(only(9, 254) == -2 && only(11, 255, 0) == -256 && only(12, 0, 1, 0, 0) == 65536);
static_assert(only(13, 0x3f, 0xc0, 0, 0) == 1.5 && only(14, 0xc0, 4, 0, 0, 0, 0, 0, 0) == -2.5);

using Table = std::vector<std::array<double, 2>>;
static_assert(nn::csv<2>("\xef\xbb\xbf" "0.1, -2.5e3\r\n\r\n\"7\",+.5\r5.,1E-2") == Table{{0.1, -2500}, {7, 0.5}, {5, 0.01}});
static_assert(nn::csv<2>("\"a\n\"\"b\"\tkind\n1\tcat fish\n2\tcat\n", {.header = true, .separator = '\t', .labels = {"cat", "cat fish"}}) ==
              Table{{1, 1}, {2, 0}});
static_assert(nn::csv<2>("100000000000000000000000,1e-99999999999999") == Table{{1e23, 0}} && nn::csv<2>("").empty());
static_assert(nn::csv<3>("0.30000000000000004,9007199254740993.00000000000000000001,1.7976931348623157e308\n"
                         "4.9e-324,-2.2250738585072011e-308,8.41e21") ==
              std::vector<std::array<double, 3>>{{0.30000000000000004, 9007199254740994, 1.7976931348623157e308}, {4.9e-324, -2.2250738585072011e-308, 8.41e21}});
static_assert(nn::columns<1>(nn::csv<3>("1,2,3"))[0] == std::array{2.0});

constexpr int numbers[] = {0, 1, 2, 3, 4, 5};
constexpr auto six = nn::dataset(numbers, numbers);
constexpr auto mixed = six.slice(1, 6).shuffled(3).slice(1, 4);
static_assert(six.slice(1, 5).slice(2, 3).input(0) == 3 && mixed.size() == 3 && mixed.input(2) == six.slice(1, 6).shuffled(3).target(3));
static_assert(nn::one_hot<3>(numbers)[2] == std::array{false, false, true});
static_assert(nn::dataset({0, 0.5}, {1, 2}).input(1) == 0.5 && nn::dataset({{0}, {1}}, {{1, 2}, {3, 4}}).target(1)[0] == 3);

// SplitMix64's first output for a seed of 0.
static_assert(nn::generator{0}() == 0xe220a8397b1dcdaf);

void shuffles_are_fair_permutations() {
  for (const std::size_t size : {1u, 2u, 16u, 17u, 1000u}) {
    std::vector<std::size_t> all(size);
    std::iota(all.begin(), all.end(), 0);
    const auto data = nn::dataset(all, all).shuffled(size);
    std::set<std::size_t> seen;
    for (std::size_t i = 0; i < size; ++i) seen.insert(data.input(i));
    assert(seen.size() == size);
  }
  int firsts[6] = {};
  for (unsigned seed = 0; seed < 6000; ++seed) ++firsts[six.shuffled(seed).input(0)];
  for (const int count : firsts) assert(count > 880 && count < 1120);
}

void normal_numbers_have_their_moments() {
  nn::generator random{5};
  double sum = 0, squares = 0;
  for (int i = 0; i < 40'000; ++i) {
    const double offset = random.normal(10, 2) - 10;
    sum += offset / 40'000;
    squares += offset * offset / 40'000;
  }
  assert(sum > -0.04 && sum < 0.04 && squares > 3.9 && squares < 4.1);
}

#define REFUSED(...)                             \
  try {                                          \
    static_cast<void>(__VA_ARGS__);              \
  } catch (const std::invalid_argument& error) { \
    std::puts(error.what());                     \
  }

int main() {
  shuffles_are_fair_permutations();
  normal_numbers_have_their_moments();
  REFUSED(nn::idx(Bytes{0x1f, 0x8b, 8, 0}))
  REFUSED(nn::idx(Bytes{}))
  REFUSED(nn::idx(Bytes{0, 0, 7, 1}))
  REFUSED(nn::idx(pixels))
  REFUSED(nn::idx<3>(Bytes(pixels, pixels + 11)))
  REFUSED(nn::idx<4>(pixels))
  REFUSED(nn::idx<3>(Bytes(pixels, pixels + 17)))
  REFUSED(nn::idx<3>(pixels)[2])
  REFUSED(nn::csv<2>("1,2\r\n\r\n1,2,3"))
  REFUSED(nn::csv<2>("x,y"))
  REFUSED(nn::csv<2>("\"x\ny\",z\n1,2e", {.header = true}))
  REFUSED(nn::csv<2>("1, "))
  REFUSED(nn::csv<1>("2e308"))
  REFUSED(nn::csv<1>("1\n\"2\n3"))
  REFUSED(nn::csv<1>("\"1\"2"))
  REFUSED(nn::dataset({{1, 2}, {3, 4}}, {1}))
  REFUSED(six.slice(2, 9))
  REFUSED(six.slice(2, 3).input(1))
  REFUSED(nn::one_hot<3>(numbers)[3])
  REFUSED(nn::sequential(nn::input<1>(), nn::dense<1>()).train(nn::dataset({1}, {5}), nn::mean_squared_error(), nn::sgd{.rate = 1e30}, {.epochs = 9}))
}
