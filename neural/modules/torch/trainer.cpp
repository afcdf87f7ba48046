// The only source that includes LibTorch, which is slow to compile and to load.
#include "neural/training/trainer.hpp"

#include <numbers>
#include <numeric>

#include <ATen/Parallel.h>
#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adam.h>
#include <torch/types.h>

namespace understudy::neural {
namespace {

using torch::Tensor;
using Method = TrainOptions::Method;

constexpr double clip = 0.2;
constexpr double longest_gradient = 0.5;

/// It shares the numbers' memory.
template <class Number>
Tensor view_of(std::span<const Number> numbers, torch::IntArrayRef sizes) {
  const torch::Dtype type = c10::CppTypeToScalarType<Number>();
  return numbers.empty() ? torch::empty(sizes, type)
                         : torch::from_blob(const_cast<Number*>(numbers.data()), sizes, type);
}

Tensor view_of(const Values& values) {
  return view_of<float>(values, {std::ssize(values)});
}

Tensor view_of(const Matrix& matrix) {
  return view_of(matrix.values(),
                 {static_cast<std::int64_t>(matrix.rows()), static_cast<std::int64_t>(matrix.columns())});
}

/// An Experience, as a network's inputs.
struct Rows {
  Tensor features, preferences, slots, traits, taken, amounts, has_amount, targets;

  static Rows of(const Experience& from, const Network& network) {
    const auto count = static_cast<std::int64_t>(from.size());
    const auto options = static_cast<std::int64_t>(from.preferences.columns());
    const auto held = [](const Tensor& inputs) {
      return inputs.clamp_(-Network::widest_input, Network::widest_input);
    };
    const Tensor amounts = view_of(from.amounts.values(), {count, std::ssize(network.spreads)});
    return {held((view_of(from.features) - view_of(network.centres)).mul_(view_of(network.scales))),
            view_of(from.preferences),
            view_of<std::int64_t>(from.slots, {count, options}),
            held(view_of(from.traits.values(), {count, options, std::ssize(network.trait_scales)}) *
                 view_of(network.trait_scales)),
            view_of<std::int64_t>(from.taken, {count, 1}),
            amounts.nan_to_num(),
            amounts.isfinite().to(torch::kFloat),
            view_of(from.targets)};
  }

  Rows at(const Tensor& indices) const {
    const auto some = [&](const Tensor& all) { return all.index_select(0, indices); };
    return {some(features), some(preferences), some(slots),      some(traits),
            some(taken),    some(amounts),     some(has_amount), some(targets)};
  }
};

/// A Network whose weights stay in its own memory, so that training changes them in place.
class Model {
 public:
  struct Answer {
    Tensor scores, amounts;
  };

  explicit Model(const Network& network) : log_spreads(view_of(network.spreads).log()) {
    for (const Network::Layer& layer : network.layers)
      weights.insert(weights.end(), {view_of(layer.weights), view_of(layer.biases)});
    weights.insert(weights.end(), {view_of(network.outputs), view_of(network.output_biases)});
  }

  Answer answer(const Rows& rows) const {
    Tensor units = rows.features;
    std::size_t at = 0;
    for (; at + 2 < weights.size(); at += 2)
      units = torch::addmm(weights[at + 1], units, weights[at]).relu_();
    const std::int64_t count = units.size(0);
    const std::int64_t traits = rows.traits.size(2);
    const std::int64_t amounts = rows.amounts.size(1);
    const std::int64_t each = 1 + traits + amounts;
    const Tensor offered = torch::linear(units, weights[at], weights[at + 1])
                               .view({count, -1, each})
                               .gather(1, rows.slots.unsqueeze(2).expand({-1, -1, each}));
    const Tensor taken = offered.gather(1, rows.taken.unsqueeze(2).expand({-1, -1, each})).squeeze(1);
    return {offered.select(2, 0) + (offered.narrow(2, 1, traits) * rows.traits).sum(2),
            taken.narrow(1, 1 + traits, amounts)};
  }

  /// The logarithm of the chance of doing as each row did, less a constant.
  Tensor likelihood(const Rows& rows, const Answer& answer) const {
    const Tensor misses = (rows.amounts - answer.amounts) / log_spreads.exp();
    return (rows.preferences + answer.scores).log_softmax(1).gather(1, rows.taken).squeeze(1) -
           ((misses.square() / 2 + log_spreads) * rows.has_amount).sum(1);
  }

  /// The Kullback-Leibler divergence from a network that says nothing.
  Tensor kl_divergence(const Rows& rows, const Answer& answer) const {
    const Tensor now = (rows.preferences + answer.scores).log_softmax(1);
    return (now.exp() * (now - rows.preferences.log_softmax(1))).sum(1) +
           ((answer.amounts / log_spreads.exp()).square() / 2 * rows.has_amount).sum(1);
  }

  Tensor ppo_loss(const Rows& rows, const Tensor& before, double kl_penalty) const {
    const Answer answered = answer(rows);
    const Tensor ratio = (likelihood(rows, answered) - before).exp();
    const Tensor gain = torch::minimum(ratio * rows.targets, ratio.clamp(1 - clip, 1 + clip) * rows.targets);
    return (kl_penalty > 0 ? kl_penalty * kl_divergence(rows, answered) - gain : -gain).mean();
  }

  Tensor loss(const Rows& rows, Method method) const {
    const Answer answered = answer(rows);
    if (method == Method::estimate) {
      return ((answered.scores.gather(1, rows.taken).squeeze(1) - rows.targets).square() +
              ((answered.amounts - rows.amounts).square() * rows.has_amount).sum(1))
          .mean();
    }
    // An absolute error settles on one of the teacher's amounts, where a squared one would average them.
    const Tensor misses = torch::smooth_l1_loss(answered.amounts, rows.amounts, at::Reduction::None, 0.1);
    const Tensor chances = (rows.preferences + answered.scores).log_softmax(1);
    return (((misses * rows.has_amount).sum(1) - chances.gather(1, rows.taken).squeeze(1)) * rows.targets)
        .mean();
  }

  std::vector<Tensor> weights;
  Tensor log_spreads;
};

/// Adam, whose moments stay in the TrainState.
torch::optim::Adam optimiser_for(const std::vector<Tensor>& parameters, TrainState& state, double rate) {
  torch::optim::Adam adam(parameters, torch::optim::AdamOptions(rate).eps(1e-5));
  std::size_t count = 0;
  for (const Tensor& parameter : parameters) count += 2 * parameter.numel();
  state.moments.resize(count);
  ValueView rest = state.moments;
  const auto next_like = [&](const Tensor& parameter) {
    return view_of(std::exchange(rest, rest.subspan(parameter.numel())), parameter.sizes());
  };
  for (const Tensor& parameter : parameters) {
    auto moments = std::make_unique<torch::optim::AdamParamState>();
    moments->step(state.steps).exp_avg(next_like(parameter)).exp_avg_sq(next_like(parameter));
    adam.state()[parameter.requires_grad_().unsafeGetTensorImpl()] = std::move(moments);
  }
  return adam;
}

/// Blending each set's answer is the same as blending the weights, and needs no matrix for each row.
Tensor through_blended(const std::vector<Tensor>& layers, Tensor signal, const Tensor& blends) {
  for (const Tensor& layer : layers) {
    const Tensor sets = torch::linear(torch::constant_pad_nd(signal, {0, 1}, 1), layer);
    signal = torch::bmm(blends.unsqueeze(1), sets.view({blends.size(0), blends.size(1), -1})).squeeze(1);
    if (&layer != &layers.back()) signal = torch::elu(signal);
  }
  return signal;
}

std::vector<Matrix> fit_blended(const BlendedRegression& data, const Progress& progress) {
  constexpr std::int64_t batch = 256;
  constexpr double first_rate = 2e-3;
  Random random(data.seed);
  std::vector<std::size_t> widths = data.hidden;
  widths.push_back(data.outputs.columns());
  std::vector<Matrix> weights;
  std::vector<Tensor> layers;
  weights.reserve(widths.size());
  for (std::size_t before = data.inputs.columns(); const std::size_t width : widths) {
    Matrix& layer = weights.emplace_back(data.blends.columns() * width, before + 1);
    for (float& weight : layer.values()) weight = random.normal() / std::sqrt(before);
    layers.push_back(view_of(layer).requires_grad_());
    before = width;
  }

  torch::optim::Adam adam(layers, torch::optim::AdamOptions().weight_decay(1e-4));
  std::vector<std::int64_t> order(data.inputs.rows());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t epoch = 0; epoch < data.epochs; ++epoch) {
    const double done = static_cast<double>(epoch) / static_cast<double>(data.epochs);
    if (progress) progress(done);
    adam.param_groups()[0].options().set_lr(first_rate * (1 + std::cos(std::numbers::pi * done)) / 2);
    random.shuffle(std::span(order));
    for (const Tensor& rows : view_of<std::int64_t>(order, {std::ssize(order)}).split(batch)) {
      const auto some = [&](const Matrix& all) { return view_of(all).index_select(0, rows); };
      adam.zero_grad();
      torch::mse_loss(through_blended(layers, some(data.inputs), some(data.blends)), some(data.outputs))
          .backward();
      adam.step();
    }
  }
  if (progress) progress(1);
  return weights;
}

class TorchTrainer final : public Trainer {
 public:
  double train(TrainState& state, const Experience& experience, const TrainOptions& options) const override {
    use_one_thread();
    const Model model(state.network);
    const Rows all = Rows::of(experience, state.network);
    const bool by_ppo = options.method == Method::ppo;
    const Tensor before = by_ppo ? model.likelihood(all, model.answer(all)) : Tensor();
    std::vector<Tensor> parameters = model.weights;
    const bool with_spreads = options.learns_spreads && model.log_spreads.numel() > 0;
    if (with_spreads) parameters.push_back(model.log_spreads);
    torch::optim::Adam adam = optimiser_for(parameters, state, options.rate);

    std::vector<std::int64_t> order(experience.size());
    std::iota(order.begin(), order.end(), 0);
    const auto batches = static_cast<std::int64_t>(std::max<std::size_t>(1, order.size() / options.batch));
    Random random(options.seed);
    double last = 0;
    for (std::size_t epoch = 0; epoch < options.epochs; ++epoch) {
      random.shuffle(std::span(order));
      last = 0;
      for (const Tensor& some : view_of<std::int64_t>(order, {std::ssize(order)}).tensor_split(batches)) {
        const Tensor cost =
            by_ppo ? model.ppo_loss(all.at(some), before.index_select(0, some), options.kl_penalty)
                   : model.loss(all.at(some), options.method);
        adam.zero_grad();
        cost.backward();
        torch::nn::utils::clip_grad_norm_(parameters, longest_gradient);
        adam.step();
        ++state.steps;
        last += cost.item<double>() / static_cast<double>(batches);
      }
    }
    const torch::NoGradGuard finished;
    if (with_spreads) view_of(state.network.spreads).copy_(model.log_spreads.exp());
    return by_ppo ? (before - model.likelihood(all, model.answer(all))).mean().item<double>() : last;
  }

  double loss(const Network& network, const Experience& experience, Method method) const override {
    use_one_thread();
    return Model(network).loss(Rows::of(experience, network), method).item<double>();
  }

  Matrix evaluate(const Network& network, const Experience& experience) const override {
    use_one_thread();
    const auto [scores, amounts] = Model(network).answer(Rows::of(experience, network));
    Matrix answers(experience.size(), scores.size(1) + amounts.size(1));
    view_of(answers).copy_(torch::cat({scores, amounts}, 1));
    return answers;
  }

  std::vector<Matrix> fit(const BlendedRegression& data, const Progress& progress) const override {
    use_one_thread();
    return fit_blended(data, progress);
  }

 private:
  /// The networks are too small to share out, and the result must not depend on the count of cores. Callers
  /// train several at once instead.
  static void use_one_thread() { at::set_num_threads(1); }
};

}  // namespace

extern "C" const Trainer* understudy_module() {
  static const TorchTrainer only;
  return &only;
}

}  // namespace understudy::neural
