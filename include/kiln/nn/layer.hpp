// What a layer is. Layers hold only their settings: the model keeps all weights in one array, and lends each its part.
#ifndef KILN_NN_LAYER_HPP
#define KILN_NN_LAYER_HPP

#include <cstddef>
#include <vector>

#include <kiln/nn/random.hpp>
#include <kiln/nn/shape.hpp>

namespace kiln::nn {

namespace detail {

// The zero is spelt out, since Clang cannot evaluate libstdc++ 12's vector(size).
template <class Real>
constexpr std::vector<Real> zeros(std::size_t size) {
  return std::vector<Real>(size, Real());
}

}  // namespace detail

// The samples of a batch lie one after another.
template <class Real>
struct forward_pass {
  std::size_t samples;
  const Real* weights;
  const Real* inputs;
  Real* outputs;
};

// Gradients are those of the loss. A layer sets its inputs' gradients, unless they are null, and adds to its weights'.
template <class Real>
struct backward_pass : forward_pass<Real> {
  const Real* output_gradients;
  Real* input_gradients;
  Real* weight_gradients;
};

// The defaults, for a layer with no weights that keeps its input's shape. A layer adds forward<Input> and backward<Input>.
struct layer {
  template <class Input>
  using output = Input;

  template <class Input>
  static constexpr std::size_t weight_count = 0;

  template <class Input, class Real>
  static constexpr void initialise(Real*, generator&) {}
};

}  // namespace kiln::nn

#endif
