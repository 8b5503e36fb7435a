// Takes batches of a dataset through a model, forwards for the loss and backwards for its gradient.
#ifndef KILN_NN_BATCH_HPP
#define KILN_NN_BATCH_HPP

#include <vector>

#include <kiln/nn/check.hpp>
#include <kiln/nn/layer.hpp>

namespace kiln::nn {

struct score {
  // The mean over the samples.
  double loss;
  // The share of samples whose largest output is at the largest target, or whose lone output is on the target's side.
  double accuracy;
};

namespace detail {

// Each check is a class of its own, so that the compiler's message shows just the two shapes.
template <class Given, class Wanted>
struct input_shapes {
  static_assert(fits<Given, Wanted>(), "the data's shape differs from the model's input");
  static constexpr bool agree = true;
};

template <class Given, class Wanted>
struct target_shapes {
  static_assert(fits<Given, Wanted>(), "the targets' shape differs from the model's output; for class labels, use nn::one_hot<Classes>");
  static constexpr bool agree = true;
};

template <class Model, class Data, class Loss>
class batch_runner {
  using Real = typename Model::real;
  using Layers = decltype(Model::layers);
  static constexpr std::size_t input_size = Model::input_shape::size, output_size = Model::output_shape::size;
  static_assert(input_shapes<typename Data::input_shape, typename Model::input_shape>::agree);
  static_assert(target_shapes<typename Data::target_shape, typename Model::output_shape>::agree);

  // Softmax over several groups of outputs still cancels, as each group's targets add up to 1.
  static constexpr bool skips_last = Layers::template ends_with<typename Loss::cancels>();
  static constexpr double share = Loss::is_summed ? 1.0 : 1.0 / output_size;

 public:
  constexpr batch_runner(const Model& model, const Data& data, const Loss& loss, std::size_t batch_size)
      : model_(model), data_(data), loss_(loss), capacity_(batch_size < data.size() ? batch_size : data.size()) {
    check(data.size() > 0, "the dataset is empty");
    check(batch_size > 0, "the batch size must be at least 1");
    inputs_ = zeros<Real>(capacity_ * input_size);
    targets_ = zeros<Real>(capacity_ * output_size);
    outputs_ = zeros<Real>(capacity_ * Layers::output_total);
  }

  // Takes sample order(i) as the i-th, and calls after_batch() when each batch has gone forwards.
  constexpr score run(auto order, auto after_batch) {
    loss_total_ = correct_ = 0;
    for (std::size_t first = 0; first < data_.size(); first += capacity_) {
      samples_ = data_.size() - first < capacity_ ? data_.size() - first : capacity_;
      for (std::size_t sample = 0; sample < samples_; ++sample) load(order(first + sample), sample);
      predictions_ = model_.layers.forward(pass());
      for (std::size_t sample = 0; sample < samples_; ++sample) mark(predictions_ + sample * output_size, &targets_[sample * output_size]);
      after_batch();
    }
    const auto count = static_cast<double>(data_.size());
    return {loss_total_ / count, correct_ / count};
  }

  // The gradient of the current batch's mean loss with respect to each weight.
  constexpr const Real* gradient() {
    if (gradients_.empty()) {
      gradients_ = zeros<Real>(outputs_.size());
      weight_gradients_ = zeros<Real>(Layers::weight_count);
    }
    Real *const sums = weight_gradients_.data(), *const last = gradients_.data() + samples_ * (Layers::output_total - output_size);
    for (std::size_t i = 0; i < Layers::weight_count; ++i) sums[i] = 0;
    const double scale = share / static_cast<double>(samples_);
    for (std::size_t i = 0; i < samples_ * output_size; ++i) {
      const double output = predictions_[i], target = targets_[i];
      last[i] = static_cast<Real>(scale * (skips_last ? output - target : loss_.slope(output, target)));
    }
    model_.layers.template backward<skips_last, Real>(pass(), gradients_.data(), nullptr, sums);
    return sums;
  }

 private:
  constexpr forward_pass<Real> pass() { return {samples_, model_.weights.data(), inputs_.data(), outputs_.data()}; }

  constexpr void load(std::size_t index, std::size_t sample) {
    copy_numbers(data_.input(index), inputs_.data() + sample * input_size);
    copy_numbers(data_.target(index), targets_.data() + sample * output_size);
  }

  constexpr void mark(const Real* outputs, const Real* targets) {
    for (std::size_t i = 0; i < output_size; ++i) loss_total_ += share * loss_.value(outputs[i], targets[i]);
    if constexpr (output_size == 1) correct_ += (*outputs > Loss::threshold) == (*targets > Loss::threshold);
    else correct_ += argmax(outputs, output_size) == argmax(targets, output_size);
  }

  const Model& model_;
  const Data& data_;
  Loss loss_;
  std::size_t capacity_, samples_ = 0;
  std::vector<Real> inputs_, targets_, outputs_, gradients_, weight_gradients_;
  const Real* predictions_ = nullptr;
  double loss_total_ = 0, correct_ = 0;
};

}  // namespace detail
}  // namespace kiln::nn

#endif
