// Two-dimensional convolution, which is one dense layer applied to every patch of an image.
#ifndef KILN_NN_CONVOLUTION_HPP
#define KILN_NN_CONVOLUTION_HPP

#include <kiln/nn/dense.hpp>
#include <kiln/nn/window.hpp>

namespace kiln::nn {

// Its weights are indexed by row, column, channel and filter, and followed by the biases.
template <std::size_t Filters, std::size_t Size, std::size_t Stride = 1, padding Padding = padding::valid>
struct conv2d : layer {
  template <class Input>
  using window = detail::window<Input, Size, Stride, Padding>;

  template <class Input>
  using output = shape<window<Input>::rows, window<Input>::columns, Filters>;

  template <class Input>
  static constexpr std::size_t weight_count = (window<Input>::patch::size + 1) * Filters;

  template <class Input, class Real>
  static constexpr void initialise(Real* weights, generator& random) {
    constexpr std::size_t inputs = window<Input>::patch::size;
    detail::initialise_uniformly(weights, inputs * Filters, inputs + Size * Size * Filters, random);
  }

  // Takes a row of patches at a time, to need little of the stack.
  template <class Input, class Real>
  static constexpr void forward(const forward_pass<Real> pass) {
    using Window = window<Input>;
    std::array<Real, Window::columns * Window::patch::size> patches{};
    for (std::size_t row = 0; row < pass.samples * Window::rows; ++row) {
      cut<Window>(pass.inputs + row / Window::rows * Input::size, row % Window::rows * Window::columns, Window::columns, patches.data());
      Real* const outputs = pass.outputs + row * Window::columns * Filters;
      dense<Filters>::template forward<typename Window::patch, Real>({Window::columns, pass.weights, patches.data(), outputs});
    }
  }

  template <class Input, class Real>
  static constexpr void backward(const backward_pass<Real> pass) {
    using Window = window<Input>;
    auto patches = detail::zeros<Real>(Window::positions * Window::patch::size);
    auto patch_gradients = detail::zeros<Real>(pass.input_gradients ? patches.size() : 0);
    for (std::size_t sample = 0; sample < pass.samples; ++sample) {
      cut<Window>(pass.inputs + sample * Input::size, 0, Window::positions, patches.data());
      dense<Filters>::template backward<typename Window::patch, Real>({{Window::positions, pass.weights, patches.data(), nullptr},
                                                                       pass.output_gradients + sample * output<Input>::size,
                                                                       pass.input_gradients ? patch_gradients.data() : nullptr,
                                                                       pass.weight_gradients});
      if (pass.input_gradients) overlay<Window>(patch_gradients.data(), pass.input_gradients + sample * Input::size);
    }
  }

 private:
  template <class Window, class Real>
  static constexpr void cut(const Real* image, std::size_t first, std::size_t count, Real* patch) {
    if constexpr (Padding == padding::same) {
      for (std::size_t i = 0; i < count * Window::patch::size; ++i) patch[i] = 0;
    }
    for (std::size_t position = first; position < first + count; ++position, patch += Window::patch::size) {
      Window::each_pixel(position, [=](std::size_t to, std::size_t from) {
        for (std::size_t channel = 0; channel < Window::channels; ++channel) patch[to + channel] = image[from + channel];
      });
    }
  }

  // Sets the image to the sum of all the patches, each in its place.
  template <class Window, class Real>
  static constexpr void overlay(const Real* patch, Real* image) {
    for (std::size_t i = 0; i < Window::height * Window::width * Window::channels; ++i) image[i] = 0;
    for (std::size_t position = 0; position < Window::positions; ++position, patch += Window::patch::size) {
      Window::each_pixel(position, [=](std::size_t from, std::size_t to) {
        for (std::size_t channel = 0; channel < Window::channels; ++channel) image[to + channel] += patch[from + channel];
      });
    }
  }
};

}  // namespace kiln::nn

#endif
