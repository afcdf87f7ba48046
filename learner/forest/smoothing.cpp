// Plain backpropagation with Adam. The runtime cannot use LibTorch, and these sums are taken in a fixed
// order.
#include "learner/forest/smoothing.hpp"

#include <numeric>

#include <Eigen/Core>

namespace understudy::learner {
namespace {

constexpr std::size_t batch = 32;
constexpr std::size_t most_passes = 20;
/// Multiplications by a weight, in all. It is about a second's work.
constexpr double budget = 5e9;
constexpr float first_rate = 3e-3F;
constexpr float decay = 0.05F;

using Units = Eigen::Array<float, Eigen::Dynamic, 1, 0, Network::most_units, 1>;

/// Few features can afford wide layers, which carry over better to episodes unlike those taught.
std::size_t units_for(const Problem& problem) {
  return problem.inputs[0].size() <= 32 ? 128 : 64;
}

auto mapped(auto&& numbers) {
  return Eigen::ArrayXf::Map(numbers.data(), std::ssize(numbers));
}

void to_shares(std::span<float> scores) {
  const float greatest = std::ranges::max(scores);
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(score - greatest);
  for (float& score : scores) score /= sum;
}

std::array<std::span<float>, 6> parameters_of(Network& network) {
  return {network.layers[0].weights.values(), network.layers[1].weights.values(), network.outputs.values(),
          network.layers[0].biases,           network.layers[1].biases,           network.output_biases};
}

class Training {
 public:
  Training(const Problem& problem, const Rows& taught, std::uint64_t seed)
      : network(Network::fresh(problem.inputs[0].size(), units_for(problem), problem.targets.width, seed)),
        problem_(problem),
        misses_(problem.targets.width) {
    Matrix inputs(0, network.centres.size());
    for (std::size_t at = 0; at < taught.size(); at += stride_for(taught.size(), 5000))
      inputs.append(problem.inputs[taught[at]]);
    network.scale_to(inputs);
    for (const std::uint32_t feature : problem.ignored) network.scales[feature] = 0;
    if (!problem.targets.discrete()) {
      centres_ = median_of(problem.targets.numbers, taught);
      spread_ = std::max(
          length_of(spreads_of(problem.targets.numbers)) / std::sqrt(static_cast<float>(misses_.size())),
          1e-20F);
    }
    mean_weight_ = std::accumulate(problem.weights.begin(), problem.weights.end(), 0.0F) /
                   static_cast<float>(problem.size());
    gradient_ = network;
    for (const std::span<float> part : parameters_of(gradient_)) std::ranges::fill(part, 0);
    velocity_ = energy_ = gradient_;
  }

  void teach(std::span<const std::uint32_t> rows, float rate) {
    for (const std::uint32_t row : rows) add_gradient(row);
    ++steps_;
    const float scale = rate * std::sqrt(1 - std::pow(0.999F, steps_)) / (1 - std::pow(0.9F, steps_));
    for (std::size_t part = 0; part < 6; ++part) {
      const std::span weights = parameters_of(network)[part];
      float* const slope = parameters_of(gradient_)[part].data();
      float* const velocity = parameters_of(velocity_)[part].data();
      float* const energy = parameters_of(energy_)[part].data();
      for (std::size_t at = 0; at < weights.size(); ++at) {
        // The tiny terms keep idle weights' moments from becoming denormal, which is very slow.
        velocity[at] += 0.1F * (slope[at] - velocity[at]) + 1e-20F;
        energy[at] += 0.001F * (slope[at] * slope[at] - energy[at]) + 1e-20F;
        weights[at] -= scale * velocity[at] / (std::sqrt(energy[at]) + 1e-6F) + rate * decay * weights[at];
        slope[at] = 0;
      }
    }
  }

  /// As `network` would be if its outputs were in the targets' own units.
  Network finished() const {
    Network scaled = network;
    for (float& weight : scaled.outputs.values()) weight *= spread_;
    for (std::size_t at = 0; at < centres_.size(); ++at)
      scaled.output_biases[at] = scaled.output_biases[at] * spread_ + centres_[at];
    return scaled;
  }

  Network network;

 private:
  void add_gradient(std::uint32_t row) {
    network.standardise(problem_.inputs[row], input_);
    const std::size_t units = network.outputs.columns();
    Network::Thought first;
    Network::Thought second;
    network.layers[0].apply(input_, first);
    network.layers[1].apply(std::span(first).first(units), second);
    for (std::size_t at = 0; at < misses_.size(); ++at) misses_[at] = network.output(second, at);
    if (problem_.targets.discrete()) {
      to_shares(misses_);
      --misses_[problem_.targets.classes[row]];
    }
    for (std::size_t at = 0; at < centres_.size(); ++at)
      misses_[at] -= (problem_.targets.numbers[row][at] - centres_[at]) / spread_;

    Units blame = Units::Zero(static_cast<Eigen::Index>(units));
    for (std::size_t at = 0; at < misses_.size(); ++at) {
      const float miss = misses_[at] * problem_.weights[row] / mean_weight_;
      gradient_.output_biases[at] += miss;
      mapped(gradient_.outputs[at]) += miss * mapped(std::span(second).first(units));
      blame += miss * mapped(network.outputs[at]);
    }
    blame = (mapped(std::span(second).first(units)) > 0).select(blame, 0);
    Units earlier = Units::Zero(static_cast<Eigen::Index>(units));
    for (Eigen::Index at = 0; at < earlier.size(); ++at) {
      if (first[at] > 0) earlier[at] = (blame * mapped(network.layers[1].weights[at])).sum();
    }
    add_to(gradient_.layers[1], std::span(first).first(units), blame);
    add_to(gradient_.layers[0], input_, earlier);
  }

  static void add_to(Network::Layer& gradient, ValueView inputs, const Units& blame) {
    mapped(gradient.biases) += blame;
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      if (inputs[at] != 0) mapped(gradient.weights[at]) += inputs[at] * blame;
    }
  }

  const Problem& problem_;
  Network gradient_, velocity_, energy_;
  Values input_, misses_, centres_;
  float spread_ = 1;
  float mean_weight_ = 1;
  float steps_ = 0;
};

}  // namespace

Network train_network(const Problem& problem, const Rows& rows, std::uint64_t seed) {
  Training training(problem, rows, seed);
  const std::size_t units = units_for(problem);
  const double affordable =
      budget / static_cast<double>(units * (problem.inputs[0].size() + units + problem.targets.width));
  const std::size_t steps = std::min(static_cast<std::size_t>(affordable), most_passes * rows.size()) / batch;
  Rows order = rows;
  std::span<const std::uint32_t> rest;
  Random random(seed);
  for (std::size_t step = 0; step < steps; ++step, rest = rest.subspan(batch)) {
    if (rest.size() < batch) {
      random.shuffle(std::span(order));
      rest = order;
    }
    training.teach(rest.first(batch),
                   first_rate * static_cast<float>(steps - step) / static_cast<float>(steps));
  }
  return training.finished();
}

void answer_of(const Network& network, ValueView features, bool classes, std::span<float> answer) {
  Network::Thought thought;
  network.think(features, thought);
  for (std::size_t at = 0; at < answer.size(); ++at) answer[at] = network.output(thought, at);
  if (classes) to_shares(answer);
}

}  // namespace understudy::learner
