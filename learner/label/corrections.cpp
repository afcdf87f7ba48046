// Lets corrections outrank older habits.
#include <algorithm>

#include "learner/index/neighbours.hpp"
#include "learner/label/lessons.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

/// Some of the lessons, searchable by situation.
class Vicinity {
 public:
  Vicinity(const Lessons& lessons, Rows members, const Values& importance)
      : lessons_(lessons),
        members_(std::move(members)),
        scales_(likeness_scales(importance, lessons.examples.spreads(), importance.size())) {
    std::vector<ValueView> points;
    points.reserve(members_.size());
    for (const std::uint32_t member : members_) points.push_back(lessons.features(member));
    neighbours_ = Neighbours(Metric::of(importance, lessons.examples.spreads()), points);
  }

  /// The nearest few that are in the same situation as a lesson.
  Rows around(std::size_t lesson) const {
    Rows alike;
    const Neighbours::Found found = neighbours_.near(lessons_.features(lesson));
    for (const std::uint32_t point : std::span(found.points).first(found.count)) {
      if (scaled_distance(lessons_.features(lesson), lessons_.features(members_[point]), scales_) <=
          same_situation)
        alike.push_back(members_[point]);
    }
    return alike;
  }

 private:
  const Lessons& lessons_;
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
Lessons corrected(const Lessons& lessons, std::uint64_t seed) {
  Rows corrections;
  Rows demonstrations;
  for (std::uint32_t index = 0; index < lessons.items.size(); ++index)
    (lessons.example(index).correction ? corrections : demonstrations).push_back(index);
  if (corrections.empty()) return lessons;

  const Values importance = importance_of(lessons.telling(), seed);
  const Vicinity shown(lessons, demonstrations, importance);
  const Vicinity taken_over(lessons, corrections, importance);
  const auto any_alike = [&](const Rows& others, std::size_t lesson) {
    return std::ranges::any_of(others, [&](std::uint32_t other) { return lessons.alike(other, lesson); });
  };
  Lessons revised = lessons;
  for (std::size_t index = 0; index < lessons.items.size(); ++index) {
    Rows later = taken_over.around(index);
    std::erase_if(later, [&](std::uint32_t other) {
      return !is_later(lessons.example(other), lessons.example(index));
    });
    if (later.empty() || any_alike(later, index)) continue;
    const std::uint32_t correction = later.front();
    if (any_alike(shown.around(correction), correction)) continue;
    Lesson& lesson = revised.items[index] = lessons.items[correction];
    lesson.seen = lessons.items[index].seen;
    lesson.continues = lessons.items[index].continues;
    std::ranges::copy(lessons.offsets[correction], revised.offsets[index].begin());
  }
  return revised;
}

}  // namespace understudy::learner
