// The fully connected layer, and the layer that flattens its input.
#ifndef KILN_NN_DENSE_HPP
#define KILN_NN_DENSE_HPP

#include <kiln/nn/layer.hpp>
#include <kiln/nn/product.hpp>

namespace kiln::nn {
namespace detail {

// Glorot and Bengio's initialisation, given the number of inputs and outputs that a weight's neighbours have together.
template <class Real>
constexpr void initialise_uniformly(Real* weights, std::size_t count, std::size_t fan, generator& random) {
  const double limit = kiln::detail::sqrt(6 / static_cast<double>(fan));
  for (std::size_t i = 0; i < count; ++i) weights[i] = static_cast<Real>(random.uniform(-limit, limit));
}

template <class Input, std::size_t Units>
struct dense_output {
  static_assert(Input::rank <= 1, "a dense layer needs a flat input: put nn::flatten() before it");
  using type = shape<Units>;
};

}  // namespace detail

// Its weights are a row of Units for each input, and then the biases.
template <std::size_t Units>
struct dense : layer {
  template <class Input>
  using output = typename detail::dense_output<Input, Units>::type;

  template <class Input>
  static constexpr std::size_t weight_count = (Input::size + 1) * Units;

  template <class Input, class Real>
  static constexpr void initialise(Real* weights, generator& random) {
    detail::initialise_uniformly(weights, Input::size * Units, Input::size + Units, random);
  }

  template <class Input, class Real>
  static constexpr void forward(const forward_pass<Real> pass) {
    const Real* const biases = pass.weights + Input::size * Units;
    for (std::size_t sample = 0; sample < pass.samples; ++sample) {
      for (std::size_t unit = 0; unit < Units; ++unit) pass.outputs[sample * Units + unit] = biases[unit];
    }
    detail::add_product<Units>(pass.outputs, {pass.inputs, pass.samples, Input::size, Input::size, 1}, pass.weights);
  }

  template <class Input, class Real>
  static constexpr void backward(const backward_pass<Real> pass) {
    constexpr std::size_t inputs = Input::size;
    detail::add_product<Units>(pass.weight_gradients, {pass.inputs, inputs, 1, pass.samples, inputs}, pass.output_gradients);
    Real* const bias_gradients = pass.weight_gradients + inputs * Units;
    for (std::size_t sample = 0; sample < pass.samples; ++sample) {
      for (std::size_t unit = 0; unit < Units; ++unit) bias_gradients[unit] += pass.output_gradients[sample * Units + unit];
    }
    if (!pass.input_gradients) return;
    auto transposed = detail::zeros<Real>(Units * inputs);
    for (std::size_t unit = 0; unit < Units; ++unit) {
      for (std::size_t i = 0; i < inputs; ++i) transposed[unit * inputs + i] = pass.weights[i * Units + unit];
    }
    for (std::size_t i = 0; i < pass.samples * inputs; ++i) pass.input_gradients[i] = 0;
    detail::add_product<inputs>(pass.input_gradients, {pass.output_gradients, pass.samples, Units, Units, 1}, transposed.data());
  }
};

struct flatten : layer {
  template <class Input>
  using output = shape<Input::size>;

  template <class Input, class Real>
  static constexpr void forward(const forward_pass<Real> pass) {
    for (std::size_t i = 0; i < pass.samples * Input::size; ++i) pass.outputs[i] = pass.inputs[i];
  }

  template <class Input, class Real>
  static constexpr void backward(const backward_pass<Real> pass) {
    forward<Input, Real>({pass.samples, nullptr, pass.output_gradients, pass.input_gradients});
  }
};

}  // namespace kiln::nn

#endif
