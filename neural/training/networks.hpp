#pragma once

#include "learner/fit.hpp"
#include "learner/tuning/tuning.hpp"
#include "neural/training/trainer.hpp"

// Making networks, and the training that several methods share.
namespace understudy::neural {

struct Shape {
  std::size_t features = 0;
  std::size_t units = 32;  ///< In each of two layers.
  std::size_t slots = 1;
  std::size_t traits = 0;
  std::size_t amounts = 0;
  float spread = 1;
};

/// Its outputs are all 0.
Network fresh_network(const Shape& shape, std::uint64_t seed);
/// One that sways nothing yet.
Tuning fresh_tuning(const learner::Fit& fit, std::uint64_t seed);
/// Sets how it scales its inputs, from typical situations and from its own offers.
void scale_inputs(Network& network, const Matrix& features, const Experience& offers);

/// For a network with one slot and no choice to make: its score is an estimate.
const Offer& sole_option();
float estimate(const Network& network, ValueView features);

/// Shifts and scales them to a mean of 0 and a standard deviation of 1, and returns what that was.
float standardise(Values& numbers);

/// Trains until the loss on `held_out` stops falling, and leaves the network where it was least. Returns that
/// loss.
double train_until_overfit(Network& network, const Experience& taught, const Experience& held_out,
                           TrainOptions options);

}  // namespace understudy::neural
