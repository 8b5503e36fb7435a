// <kiln/linalg.hpp>: known results, and residuals near machine precision that are the same while compiling and running.
// mode: build
// flags: -std=c++20 -Wall -Wextra -Werror
// oracle: none
#include <cassert>
#include <cstdint>
#include <cstdio>
#include <kiln/linalg.hpp>

using kiln::matrix;
using Complex = std::complex<double>;

constexpr matrix spiral{{3.0, -0.65}, {5.0, 1.0}};
constexpr auto turns = eigenvalues(spiral);
static_assert(kiln::norm(matrix{{turns[0]}} - matrix{{Complex(2, 1.5)}}) < 1e-15 && turns[1] == conj(turns[0]));
static_assert(determinant(spiral) == 6.25 && trace(spiral) == 4 && transpose(spiral)(0, 1) == 5);
static_assert(matrix{{1, 2}, {3, 4}} * std::array{1, 1} == std::array{3, 7});
static_assert(solve(matrix{{2, 0}, {1, 4}}, std::array{2, 9}) == std::array{1.0, 2.0});
static_assert(determinant(matrix{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}) == 0);
static_assert(inverse(matrix{{1.0, 0.0}, {0.0, 0x1p-80}})(1, 1) == 0x1p80);
static_assert(kiln::detail::sqrt_by_bits(2.0) == 1.4142135623730951 && kiln::detail::sqrt_by_bits(0.1f) == 0.31622776f);

// The largest error so far, in units of the machine's precision for each row.
struct Trial {
  std::uint64_t state = 1;
  double worst = 0;

  constexpr double random() { return static_cast<double>((state = state * 6364136223846793005 + 1442695040888963407) >> 11) * 0x1p-52 - 1; }

  template <class Scalar, std::size_t Size>
  constexpr void note(const matrix<Scalar, Size>& error, double scale) {
    if (scale != 0) worst = std::max<double>(worst, norm(error) / scale / Size / kiln::detail::epsilon<Scalar>);
  }

  template <class Scalar, std::size_t Size>
  constexpr void decompose(const matrix<Scalar, Size>& given) {
    const auto [values, vectors] = eigen(given);
    note(given * vectors - vectors * kiln::diagonal(values), norm(given));
    const auto hermitian = given + conjugate_transpose(given);
    const auto [real_values, basis] = hermitian_eigen(hermitian);
    note(hermitian * basis - basis * kiln::diagonal(real_values), norm(hermitian));
    note(conjugate_transpose(basis) * basis - basis.identity(), 1);
    assert(values == eigenvalues(given) && real_values == hermitian_eigenvalues(hermitian));
  }

  template <class Scalar, std::size_t Size>
  constexpr void try_random() {
    using Square = matrix<Scalar, Size>;
    const auto given = Square::generate([&](auto, auto) {
      if constexpr (std::is_same_v<Scalar, Complex>) return Complex{random(), random()};
      else return random();
    });
    decompose(given);
    note(given * inverse(given) - Square::identity(), norm(given) * norm(inverse(given)));
    decompose(given * Square::generate([](auto row, auto) { return row % 3 == 0; }));
    decompose(Square::generate([&](auto, auto) { return random() > 0.5; }));
  }
};

constexpr double worst_error(int rounds) {
  Trial trial;
  trial.decompose(matrix<double, 3>());
  trial.decompose(matrix{{1.0, 1.0, 0.0}, {0.0, 1.0, 1.0}, {0.0, 0.0, 1.0}});
  trial.decompose(matrix<double, 6>::generate([](auto row, auto column) { return (row + 1) % 6 == column; }));
  trial.decompose(spiral * 1e300);
  trial.decompose(spiral * 1e-300);
  for (int round = 0; round < rounds; ++round) {
    trial.try_random<double, 1>();
    trial.try_random<float, 4>();
    trial.try_random<Complex, 5>();
    trial.try_random<double, 12>();
  }
  return trial.worst;
}

#ifndef ROUNDS
#define ROUNDS 50
#endif

constexpr double compiled = worst_error(1);

int main() {
  const double worst = worst_error(ROUNDS);
  std::fprintf(stderr, "%.1f\n", worst);
  assert(worst_error(1) == compiled && worst < 10);
  try {
    inverse(matrix{{1, 2}, {2, 4}});
    return 1;
  } catch (const std::domain_error&) {
  }
}
