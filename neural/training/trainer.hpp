#pragma once

#include <memory>

#include "core/module.hpp"
#include "core/work.hpp"
#include "neural/training/experience.hpp"

namespace understudy::neural {

/// Runs `work`, and returns its Refusal as an Error. What a game's own code throws passes through.
template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())> {
  try {
    return work();
  } catch (const Refusal& failure) {
    return Error{failure.what(), failure.code};
  }
}

/// A network in training: all that is needed to go on exactly where it stopped.
struct TrainState {
  Network network;
  Values moments;  ///< Adam's.
  std::int64_t steps = 0;

  friend void fields(auto& io, TrainState& t) { io(t.network, t.moments, t.steps); }
};

/// Some passes over an Experience.
struct TrainOptions {
  enum class Method : std::uint8_t {
    ppo,       ///< The targets are advantages.
    imitate,   ///< Take what was taken. The targets are weights.
    estimate,  ///< The taken option's score is to be the target, and its amount the one given.
  };

  Method method = Method::estimate;
  std::size_t epochs = 1;
  std::size_t batch = 256;
  double rate = 1e-3;
  std::uint64_t seed = 0;
  double kl_penalty = 0;  ///< The penalty, in `ppo`, for each nat away from the offers' own preferences.
  bool learns_spreads = false;
};

/// A regression whose weights are, for each row, a given blend of several sets.
struct BlendedRegression {
  Matrix inputs, blends, outputs;
  std::vector<std::size_t> hidden;  ///< The width of each layer but the last. They use ELU.
  std::size_t epochs = 1;
  std::uint64_t seed = 0;
};

/// All that LibTorch does for us. It lives in a library of its own, which is loaded on first use.
class Trainer {
 public:
  static constexpr const char *name = "torch", *need = "training a network needs LibTorch";

  /// Returns how far the last pass ended from where the first began, in nats, for `ppo`; otherwise the
  /// last pass's loss.
  virtual double train(TrainState& state, const Experience& experience,
                       const TrainOptions& options) const = 0;
  /// For `imitate` or `estimate`.
  virtual double loss(const Network& network, const Experience& experience,
                      TrainOptions::Method method) const = 0;
  /// For each row, its options' scores and then the taken one's amount.
  virtual Matrix evaluate(const Network& network, const Experience& experience) const = 0;
  /// Each layer's weights: a row for each set and unit in turn, with the bias last.
  virtual std::vector<Matrix> fit(const BlendedRegression& data, const Progress& progress) const = 0;

 protected:
  ~Trainer() = default;
};

}  // namespace understudy::neural

/// This module is installed apart from the rest, so it is refused unless it is of the same version.
template <>
const understudy::neural::Trainer& understudy::loaded<understudy::neural::Trainer>();
