// Trains the network of a predictor, by backpropagation with AdamW.

#include <Eigen/Core>

#include "core/work.hpp"
#include "learner/score/dense.hpp"
#include "learner/score/estimators.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t hidden_units = 64;
constexpr std::size_t most_passes = 40;
constexpr std::size_t most_steps = 6000;
constexpr float first_rate = 0.005F;
constexpr std::size_t batch = 64;

void multiply(Strided left, const Matrix& right, Matrix& product) {
  std::ranges::fill(product.values(), 0);
  add_product(left, product.rows(), right.rows(), right[0].data(), right.columns(), product[0].data());
}

struct TrainedLayer {
  TrainedLayer(std::size_t inputs, std::size_t units)
      : weights(inputs, units),
        biases(1, units),
        input(batch, inputs),
        gradient(batch, units),
        transposed(units, inputs) {}

  Parameters weights, biases;
  Matrix input;
  Matrix gradient;  ///< At its units. Every gradient here is negated, so that it points down the loss.
  Matrix transposed;
};

class Training {
 public:
  Training(const Problem& problem, const Rows& taught, const Rows& columns, ValueView prior,
           std::uint64_t seed)
      : problem_(problem),
        prior_(prior),
        network_(Network::fresh(columns.size(), hidden_units, prior.size(), seed)),
        inputs_(problem.size(), columns.size()),
        scores_(batch, (prior.size() + Network::block - 1) / Network::block * Network::block),
        layers_{{{columns.size(), hidden_units},
                 {hidden_units, hidden_units},
                 {hidden_units, scores_.columns()}}},
        curvature_(prior.size()) {
    for (std::size_t row = 0; row < problem.size(); ++row)
      std::ranges::transform(columns, inputs_[row].begin(), [&](auto at) { return problem.inputs[row][at]; });
    network_.scale_to(inputs_);
    Values scaled;
    for (const std::uint32_t row : taught) {
      network_.standardise(inputs_[row], scaled);
      std::ranges::copy(scaled, inputs_[row].begin());
      mean_weight_ += problem.weights[row] / static_cast<float>(taught.size());
    }
    for (const std::size_t at : {0, 1})
      std::ranges::copy(network_.layers[at].weights.values(), layers_[at].weights.values.values().begin());
  }

  void train_on(std::span<const std::uint32_t> rows, float rate, float decay) {
    for (std::size_t at = 0; at < batch; ++at)
      std::ranges::copy(inputs_[rows[at]], layers_[0].input[at].begin());
    forward();
    for (std::size_t at = 0; at < batch; ++at) {
      const std::span scores = scores_[at].first(prior_.size());
      const std::span gradient = layers_[2].gradient[at].first(prior_.size());
      add_to(scores, prior_);
      problem_.add_start(rows[at], scores);
      problem_.targets.loss(scores, rows[at], gradient, curvature_);
      for (float& part : gradient) part *= problem_.weights[rows[at]] / mean_weight_;
    }
    ++steps_;
    backward(rate * std::sqrt(1 - std::pow(0.999F, steps_)) / (1 - std::pow(0.9F, steps_)), rate * decay);
  }

  Network finished() {
    for (const std::size_t at : {0, 1}) {
      Network::Layer& layer = network_.layers[at];
      std::copy_n(layers_[at].weights.values[0].data(), layer.weights.values().size(),
                  layer.weights[0].data());
      std::ranges::copy(layers_[at].biases.values[0], layer.biases.begin());
    }
    for (std::size_t output = 0; output < prior_.size(); ++output) {
      network_.output_biases[output] = layers_[2].biases.values[0][output];
      for (std::size_t unit = 0; unit < hidden_units; ++unit)
        network_.outputs[output][unit] = layers_[2].weights.values[unit][output];
    }
    return network_;
  }

 private:
  void forward() {
    for (std::size_t at = 0; at < layers_.size(); ++at) {
      const TrainedLayer& layer = layers_[at];
      const bool last = at + 1 == layers_.size();
      Matrix& output = last ? scores_ : layers_[at + 1].input;
      multiply({layer.input[0].data(), layer.input.columns(), 1}, layer.weights.values, output);
      for (std::size_t row = 0; row < batch; ++row) add_to(output[row], layer.biases.values[0]);
      if (last) break;
      auto units = Eigen::ArrayXf::Map(output.values().data(), std::ssize(output.values()));
      units = units.max(0);
    }
  }

  void backward(float rate, float decay) {
    for (std::size_t at = layers_.size(); at-- > 0;) {
      TrainedLayer& layer = layers_[at];
      multiply({layer.input[0].data(), 1, layer.input.columns()}, layer.gradient, layer.weights.gradient);
      std::ranges::fill(layer.biases.gradient[0], 0);
      for (std::size_t row = 0; row < batch; ++row) add_to(layer.biases.gradient[0], layer.gradient[row]);
      if (at > 0) {
        for (std::size_t unit = 0; unit < layer.transposed.rows(); ++unit) {
          for (std::size_t input = 0; input < hidden_units; ++input)
            layer.transposed[unit][input] = layer.weights.values[input][unit];
        }
        Matrix& earlier = layers_[at - 1].gradient;
        multiply({layer.gradient[0].data(), layer.gradient.columns(), 1}, layer.transposed, earlier);
        std::ranges::transform(earlier.values(), layer.input.values(), earlier.values().begin(),
                               [](float gradient, float unit) { return unit > 0 ? gradient : 0; });
      }
      layer.weights.step(rate, decay);
      layer.biases.step(rate, 0);
    }
  }

  const Problem& problem_;
  ValueView prior_;
  Network network_;
  Matrix inputs_, scores_;
  std::array<TrainedLayer, 3> layers_;
  Values curvature_;
  float mean_weight_ = 0;
  float steps_ = 0;
};

}  // namespace

Network train_network(const Problem& problem, const Rows& rows, const Rows& columns, ValueView prior,
                      std::uint64_t seed) {
  Training training(problem, rows, columns, prior, seed);
  const auto steps = std::clamp<std::size_t>(most_passes * rows.size() / batch, 200, most_steps);
  // Weights fade over a few passes, so that the fewer the rows, the smoother the answer.
  const float decay = 600 / static_cast<float>(rows.size());
  Rows order;
  while (order.size() < batch) order.insert(order.end(), rows.begin(), rows.end());
  std::span<const std::uint32_t> rest;
  Random random(seed);
  for (std::size_t step = 0; step < steps; ++step, rest = rest.subspan(batch)) {
    if (rest.size() < batch) {
      cancellation_point();
      random.shuffle(std::span(order));
      rest = order;
    }
    training.train_on(rest.first(batch),
                      first_rate * static_cast<float>(steps - step) / static_cast<float>(steps),
                      std::min(decay, 2.0F));
  }
  return training.finished();
}

}  // namespace understudy::learner
