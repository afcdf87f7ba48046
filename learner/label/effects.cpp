#include "learner/label/effects.hpp"

#include <Eigen/Cholesky>

namespace understudy::learner {
namespace {

/// The share of a feature's kinks that the changes of choice must explain.
constexpr double least_explained = 0.5;
/// The most that a lesson strays: in time, and in the feature's standard deviations.
constexpr float longest_beats = 30;
constexpr float furthest_spreads = 0.5F;
constexpr std::size_t most_changes = 3000;

/// The lessons at which the choice changed, with one on either side.
Rows turning_points(const std::vector<Lesson>& items) {
  Rows changes;
  for (std::uint32_t at = 1; at + 1 < items.size() && changes.size() < most_changes; ++at) {
    if (items[at].choice != items[at - 1].choice && items[at].continues && items[at + 1].continues)
      changes.push_back(at);
  }
  return changes;
}

}  // namespace

Effects::Effects(const Lessons& lessons) : lessons_(lessons), rates_(0, lessons.choices.size()) {
  const Rows changes = turning_points(lessons.items);
  if (lessons.passing() || changes.empty()) return;
  // Least squares for each kink as the new choice's rate less the old one's.
  const Eigen::Index choices = std::ssize(lessons.choices);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Identity(choices, choices);
  for (const std::uint32_t at : changes) {
    const std::uint32_t from = lessons.items[at - 1].choice;
    const std::uint32_t to = lessons.items[at].choice;
    ++gram(from, from);
    ++gram(to, to);
    gram(from, to) = --gram(to, from);
  }
  const Eigen::LLT<Eigen::MatrixXd> factors(gram);
  Values sizes(changes.size());
  for (std::uint32_t feature = 0; feature < lessons.examples.perception().present_size(); ++feature) {
    const auto kink_at = [&](std::uint32_t at) {
      return lessons.features(at + 1)[feature] - 2 * lessons.features(at)[feature] +
             lessons.features(at - 1)[feature];
    };
    std::ranges::transform(changes, sizes.begin(), [&](std::uint32_t at) { return std::abs(kink_at(at)); });
    std::ranges::sort(sizes);
    // A feature that moves in whole steps, as on a grid, has no places in between.
    if (sizes[sizes.size() / 3] == 0) continue;
    // Collisions must not outweigh the rest.
    const float largest = sizes[sizes.size() * 9 / 10];
    Eigen::VectorXd moments = Eigen::VectorXd::Zero(choices);
    double squares = 0;
    for (const std::uint32_t at : changes) {
      const double kink = std::clamp(kink_at(at), -largest, largest);
      moments[lessons.items[at].choice] += kink;
      moments[lessons.items[at - 1].choice] -= kink;
      squares += kink * kink;
    }
    const Eigen::VectorXd rates = factors.solve(moments);
    if (!(rates.dot(moments) > least_explained * squares)) continue;
    driven_.push_back(feature);
    rates_.append(Values(rates.begin(), rates.end()));
  }
}

void Effects::stray(std::size_t index, std::span<float> features, Random& random) const {
  if (driven_.empty() || !random.chance(0.5)) return;
  const std::uint32_t own = lessons_.items[index].choice;
  std::uint32_t other = own;
  for (int tries = 0; tries < 20 && other == own; ++tries)
    other = lessons_.items[random.below(lessons_.items.size())].choice;
  const auto share = static_cast<float>(random.uniform());
  for (std::size_t at = 0; at < driven_.size(); ++at) {
    const float furthest = furthest_spreads * lessons_.examples.spreads()[driven_[at]];
    const float gap = (rates_[at][other] - rates_[at][own]) * longest_beats * lessons_.examples.beat();
    features[driven_[at]] += share * std::clamp(gap, -furthest, furthest);
  }
}

}  // namespace understudy::learner
