// A sequential network with its weights: training, evaluation and prediction.
#ifndef KILN_NN_MODEL_HPP
#define KILN_NN_MODEL_HPP

#include <array>
#include <concepts>
#include <cstdint>
#include <vector>

#include <kiln/trace.hpp>
#include <kiln/nn/batch.hpp>
#include <kiln/nn/chain.hpp>
#include <kiln/nn/check.hpp>
#include <kiln/nn/dataset.hpp>
#include <kiln/nn/optimisers.hpp>

namespace kiln::nn {

struct schedule {
  std::size_t epochs = 1, batch_size = 32;
  // Whether each epoch takes the samples in a new order, which the seed decides.
  bool shuffle = true;
  std::uint64_t seed = 0;
};

// The score is that of the batches as they were met, while the weights were still changing.
struct epoch : score {
  // Counted from 1.
  std::size_t number;
};

// Prints each epoch's score while Kiln trains.
struct trace_epochs {
  constexpr void operator()(const epoch& done, const auto&) const {
    constexpr_trace("epoch", done.number, "loss", static_cast<float>(done.loss), "accuracy", static_cast<float>(done.accuracy));
  }
};

namespace detail {

struct ignore {
  constexpr void operator()(const auto&...) const {}
};

}  // namespace detail

template <std::floating_point Real, class Input, class... Layers>
struct model {
  using real = Real;
  using input_shape = Input;
  using output_shape = typename detail::chain<Input, Layers...>::output;

  // The same layers with new random weights.
  [[nodiscard]] constexpr model seeded(std::uint64_t seed) const {
    model result{layers, {}};
    generator random{seed};
    layers.initialise(result.weights.data(), random);
    return result;
  }

  // Returns the trained model, and calls after_epoch(epoch, model so far) on the way.
  template <class Data, class Loss, class Optimiser, class Observer = detail::ignore>
  [[nodiscard]] constexpr model train(const Data& data, Loss loss, Optimiser optimiser, schedule plan = {}, Observer after_epoch = {}) const {
    model result = *this;
    detail::batch_runner runner(result, data, loss, plan.batch_size);
    auto history = detail::zeros<Real>(Optimiser::history * weights.size());
    generator random{plan.seed};
    std::size_t updates = 0;
    for (std::size_t number = 1; number <= plan.epochs; ++number) {
      const detail::permutation shuffle{data.size(), random()};
      const score seen = runner.run([&](std::size_t index) { return plan.shuffle ? shuffle(index) : index; }, [&] {
        optimiser.apply(update<Real>{++updates, weights.size(), result.weights.data(), runner.gradient(), history.data()});
      });
      // While compiling, the overflow itself is an error.
      if (!std::is_constant_evaluated()) {
        for (const Real weight : result.weights) detail::check(__builtin_isfinite(weight), "training overflowed in epoch", number, "- lower the rate");
      }
      after_epoch(epoch{seen, number}, std::as_const(result));
    }
    return result;
  }

  template <class Data, class Loss>
  constexpr score evaluate(const Data& data, Loss loss) const {
    return detail::batch_runner(*this, data, loss, 128).run(detail::in_order(), detail::ignore());
  }

  // Gives a flat std::array, and allocates nothing.
  template <class Sample>
  constexpr auto predict(const Sample& sample) const {
    static_assert(detail::input_shapes<detail::shape_of<Sample>, Input>::agree);
    std::array<Real, Input::size> numbers{};
    detail::copy_numbers(sample, numbers.data());
    return layers.predict(weights.data(), numbers);
  }

  // The index of the largest output, or whether a lone output is above 0.5.
  template <class Sample>
  constexpr auto classify(const Sample& sample) const {
    const auto outputs = predict(sample);
    return outputs.size() == 1 ? std::size_t{outputs[0] > 0.5f} : detail::argmax(outputs.data(), outputs.size());
  }

  // These two take a list in braces.
  template <std::size_t Count>
  constexpr auto predict(const Real (&&sample)[Count]) const {
    return predict(sample);
  }

  template <std::size_t Count>
  constexpr auto classify(const Real (&&sample)[Count]) const {
    return classify(sample);
  }

  detail::chain<Input, Layers...> layers;
  // Those of each layer in turn.
  std::array<Real, detail::chain<Input, Layers...>::weight_count> weights;
};

template <std::floating_point Real = float, class Input, class... Layers>
constexpr auto sequential(Input, Layers... layers) {
  static_assert(requires { Input::rank; }, "a model starts with the shape of its input, such as nn::input<28, 28>()");
  static_assert(sizeof...(Layers) > 0 && (... && std::derived_from<Layers, layer>), "the input must be followed by one or more layers");
  return model<Real, Input, Layers...>{detail::chain<Input, Layers...>::of(layers...), {}}.seeded(0);
}

}  // namespace kiln::nn

#endif
