#include "learner/label/effects.hpp"

#include <Eigen/Cholesky>

namespace understudy::learner {
namespace {

/// The share of a feature's kinks that the changes of choice must explain.
constexpr double least_explained = 0.5;
/// The most that an instance strays: in time, and in the feature's standard deviations.
constexpr float longest_beats = 30;
constexpr float furthest_spreads = 1;
constexpr std::size_t most_changes = 3000;

/// Some of the instances at which the choice changed, or did not, with one on either side.
Rows instances_where(bool changed, const std::vector<Instance>& items) {
  Rows found;
  for (std::uint32_t at = 1; at + 1 < items.size() && found.size() < most_changes; ++at) {
    if ((items[at].choice != items[at - 1].choice) == changed && items[at].continues &&
        items[at + 1].continues)
      found.push_back(at);
  }
  return found;
}

}  // namespace

Effects::Effects(const Dataset& data) : data_(data) {
  const Rows changes = instances_where(true, data.items);
  const Rows holds = instances_where(false, data.items);
  if (data.passing() || changes.empty() || holds.empty()) return;
  // Least squares for each kink as the new choice's rate less the old one's.
  const Eigen::Index choices = std::ssize(data.choices);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Identity(choices, choices);
  for (const std::uint32_t at : changes) {
    const std::uint32_t from = data.items[at - 1].choice;
    const std::uint32_t to = data.items[at].choice;
    ++gram(from, from);
    ++gram(to, to);
    gram(from, to) = --gram(to, from);
  }
  const Problem choosing = data.choosing();
  const Eigen::LLT<Eigen::MatrixXd> factors(gram);
  for (std::uint32_t feature = 0; feature < data.examples.perception().present_size(); ++feature) {
    // A feature that moves in whole steps has no places in between.
    if (choosing.novelty_of(feature) < 0.5) continue;
    const auto kink_at = [&](std::uint32_t at) {
      return data.features(at + 1)[feature] - 2 * data.features(at)[feature] + data.features(at - 1)[feature];
    };
    const auto sizes_at = [&](const Rows& rows) {
      Values sizes;
      for (const std::uint32_t at : rows) sizes.push_back(std::abs(kink_at(at)));
      std::ranges::sort(sizes);
      return sizes;
    };
    const Values sizes = sizes_at(changes);
    // One that bends as much while the choice is held is a cause of the changes, or a late effect of an
    // earlier one.
    if (sizes[sizes.size() / 2] < 2 * sizes_at(holds)[holds.size() / 2]) continue;
    // Collisions must not outweigh the rest.
    const float largest = sizes[sizes.size() * 9 / 10];
    Eigen::VectorXd moments = Eigen::VectorXd::Zero(choices);
    double squares = 0;
    for (const std::uint32_t at : changes) {
      const double kink = std::clamp(kink_at(at), -largest, largest);
      moments[data.items[at].choice] += kink;
      moments[data.items[at - 1].choice] -= kink;
      squares += kink * kink;
    }
    const Eigen::VectorXd rates = factors.solve(moments);
    if (!(rates.dot(moments) > least_explained * squares)) continue;
    driven_.push_back({feature, {rates.begin(), rates.end()}});
  }
}

void Effects::stray(std::size_t index, std::span<float> features, Random& random) const {
  if (driven_.empty() || !random.chance(0.5)) return;
  const std::uint32_t own = data_.items[index].choice;
  std::uint32_t other = own;
  for (int tries = 0; tries < 20 && other == own; ++tries)
    other = data_.items[random.below(data_.items.size())].choice;
  const auto share = static_cast<float>(random.uniform());
  for (const auto& [feature, rates] : driven_) {
    const float gap = rates[other] - rates[own];
    // He would have made his own choice only if no other leads back clearly faster.
    if (std::ranges::any_of(rates, [&](float rate) { return (rates[own] - rate) / gap > 0.5F; })) continue;
    const float furthest = furthest_spreads * data_.examples.spreads()[feature];
    features[feature] += share * std::clamp(gap * longest_beats * data_.examples.beat(), -furthest, furthest);
  }
}

}  // namespace understudy::learner
