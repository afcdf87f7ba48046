// A mixture of Gaussians, one for each frame, to which frames are added while they clearly help.

#include <limits>

#include "learner/label/dataset.hpp"

namespace understudy::learner {
namespace {

/// In log-likelihood: for each action, and for the frame's own parameters.
constexpr double least_gain = 0.1;
constexpr double cost_of_a_frame = 12;
/// An anchor that fits about as well carries over to new situations, and a fixed place does not, least of all
/// one around which a few actions have bunched by chance.
double handicap_without_anchor(std::size_t actions) {
  return 1 + std::min(1.0, 30 / static_cast<double>(actions));
}

struct Component {
  std::uint32_t frame = 0;
  std::vector<double> mean;
  double variance = 1;
  double share = 1;
  double handicap = 0;

  double log_density(ValueView offset) const {
    if (std::isnan(offset[0])) return -1e4;
    double squares = 0;
    for (std::size_t part = 0; part < mean.size(); ++part)
      squares += (offset[part] - mean[part]) * (offset[part] - mean[part]);
    return std::log(share) - handicap -
           (squares / variance + static_cast<double>(mean.size()) * std::log(variance)) / 2;
  }
};

class Mixture {
 public:
  Mixture(const std::vector<Matrix>& offsets, ValueView anchors, float tolerance)
      : offsets_(&offsets), anchors_(anchors), tolerance_(tolerance) {}

  /// With one more frame, and refitted.
  Mixture with(std::uint32_t frame) const {
    Mixture grown = *this;
    // One entity or another of a list is near any action, so it pays for the choice among them.
    const double handicap = frame == 0 ? handicap_without_anchor(rows()) : std::log(anchors_[frame]);
    grown.components_.push_back(
        {frame, std::vector<double>((*offsets_)[0].columns()), tolerance_ * tolerance_, 0.5, handicap});
    for (int round = 0; round < 5; ++round) grown.refit();
    return grown;
  }

  bool has(std::uint32_t frame) const {
    return std::ranges::count(components_, frame, &Component::frame) > 0;
  }
  double likelihood() const { return likelihood_; }
  std::size_t rows_used() const { return (rows() + stride() - 1) / stride(); }

  std::uint32_t frame_of(std::size_t row) const {
    const std::uint32_t frame = components_[likeliest(row)].frame;
    return std::isnan((*offsets_)[frame][row][0]) ? 0 : frame;
  }

 private:
  std::size_t rows() const { return (*offsets_)[0].rows(); }
  std::size_t stride() const { return stride_for(rows(), 1000); }
  double log_density(const Component& component, std::size_t row) const {
    return component.log_density((*offsets_)[component.frame][row]);
  }

  std::size_t likeliest(std::size_t row) const {
    return std::ranges::max_element(components_, {},
                                    [&](const Component& c) { return log_density(c, row); }) -
           components_.begin();
  }

  void refit() {
    std::vector<std::vector<ValueView>> members(components_.size());
    for (std::size_t row = 0; row < rows(); row += stride()) {
      const std::size_t index = likeliest(row);
      const ValueView offset = (*offsets_)[components_[index].frame][row];
      if (!std::isnan(offset[0])) members[index].push_back(offset);
    }
    for (std::size_t index = 0; index < components_.size(); ++index) {
      Component& component = components_[index];
      const auto count = static_cast<double>(members[index].size());
      // One imagined action straight at the anchor keeps a handful of samples from favouring a far-off one.
      const double imagined = component.frame == 0 ? 1e-9 : 1;
      double squares = 0;
      for (std::size_t part = 0; part < component.mean.size(); ++part) {
        double sum = 0;
        for (const ValueView offset : members[index]) sum += offset[part];
        const double mean = component.mean[part] = sum / (count + imagined);
        for (const ValueView offset : members[index])
          squares += (offset[part] - mean) * (offset[part] - mean);
        squares += imagined * mean * mean;
      }
      const double floor = tolerance_ * tolerance_ * (component.frame == 0 ? 2 : 0.1);
      component.variance = (squares + floor) / (count + 1) / static_cast<double>(component.mean.size());
      component.share = (count + 0.1) / static_cast<double>(rows_used());
    }
    likelihood_ = 0;
    for (std::size_t row = 0; row < rows(); row += stride())
      likelihood_ += log_density(components_[likeliest(row)], row);
  }

  const std::vector<Matrix>* offsets_;
  ValueView anchors_;
  double tolerance_;
  std::vector<Component> components_;
  double likelihood_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

std::vector<std::uint32_t> best_fitting_frames(const std::vector<Matrix>& offsets, ValueView anchors,
                                               float tolerance) {
  std::vector<std::uint32_t> frames(offsets[0].rows());
  if (frames.empty() || offsets.size() == 1) return frames;
  Mixture mixture(offsets, anchors, tolerance);
  for (bool first = true;; first = false) {
    Mixture best = mixture;
    for (std::uint32_t frame = 0; frame < offsets.size(); ++frame) {
      if (mixture.has(frame)) continue;
      if (Mixture tried = mixture.with(frame); tried.likelihood() > best.likelihood())
        best = std::move(tried);
    }
    const double needed = cost_of_a_frame + least_gain * static_cast<double>(mixture.rows_used());
    if (!first && !(best.likelihood() - mixture.likelihood() > needed)) break;
    if (!std::isfinite(best.likelihood())) return frames;
    mixture = std::move(best);
  }
  for (std::size_t row = 0; row < frames.size(); ++row) frames[row] = mixture.frame_of(row);
  return frames;
}

}  // namespace understudy::learner
