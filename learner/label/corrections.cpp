// Lets corrections outrank older habits.
#include <algorithm>

#include "learner/index/neighbours.hpp"
#include "learner/label/dataset.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

/// Some of the instances, searchable by situation.
class Vicinity {
 public:
  Vicinity(const Dataset& data, Rows members, const Values& importance)
      : data_(data),
        members_(std::move(members)),
        scales_(likeness_scales(importance, data.examples.spreads(), importance.size())) {
    std::vector<ValueView> points;
    points.reserve(members_.size());
    for (const std::uint32_t member : members_) points.push_back(data.features(member));
    neighbours_ = Neighbours(Metric::of(importance, data.examples.spreads()), points);
  }

  /// The nearest few that are in the same situation as an instance.
  Rows around(std::size_t instance) const {
    Rows alike;
    const Neighbours::Found found = neighbours_.near(data_.features(instance));
    for (const std::uint32_t point : std::span(found.points).first(found.count)) {
      if (scaled_distance(data_.features(instance), data_.features(members_[point]), scales_) <=
          same_situation)
        alike.push_back(members_[point]);
    }
    return alike;
  }

 private:
  const Dataset& data_;
  Rows members_;
  Values scales_;
  Neighbours neighbours_;
};

bool is_later(const Example& correction, const Example& other) {
  if (correction.source.episode != other.source.episode)
    return correction.source.episode > other.source.episode;
  return !other.correction && correction.source.sample > other.source.sample;
}

}  // namespace

// Most take-overs only fill a gap, and differ from their neighbours no more than any two samples do. One
// overrules them only if the teacher had never done that there, and no other take-over nearby sides with
// them.
Dataset corrected(const Dataset& data, std::uint64_t seed) {
  Rows corrections;
  Rows demonstrations;
  for (std::uint32_t index = 0; index < data.items.size(); ++index)
    (data.example(index).correction ? corrections : demonstrations).push_back(index);
  if (corrections.empty()) return data;

  const Values importance = importance_of(data.telling(), seed);
  const Vicinity shown(data, demonstrations, importance);
  const Vicinity taken_over(data, corrections, importance);
  const auto any_alike = [&](const Rows& others, std::size_t instance) {
    return std::ranges::any_of(others, [&](std::uint32_t other) { return data.alike(other, instance); });
  };
  Dataset revised = data;
  for (std::size_t index = 0; index < data.items.size(); ++index) {
    Rows later = taken_over.around(index);
    std::erase_if(later,
                  [&](std::uint32_t other) { return !is_later(data.example(other), data.example(index)); });
    if (later.empty() || any_alike(later, index)) continue;
    const std::uint32_t correction = later.front();
    if (any_alike(shown.around(correction), correction)) continue;
    Instance& instance = revised.items[index] = data.items[correction];
    instance.seen = data.items[index].seen;
    instance.continues = data.items[index].continues;
    std::ranges::copy(data.offsets[correction], revised.offsets[index].begin());
  }
  return revised;
}

}  // namespace understudy::learner
