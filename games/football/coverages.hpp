#pragma once

#include "engine/play/play.hpp"

// What each coverage asks for, whoever is to play it. Lengths are yards from the ball: x is downfield and y
// is to the offence's left.
namespace understudy::football {

/// What a defence sees of the offence.
struct Look {
  explicit Look(const Play& play);

  /// Counted from the sideline.
  const Assignment* receiver_on(double side, int rank) const;
  /// Level with that receiver, but at least `width` out.
  double over(double side, int rank, double width) const;

  double middle = 0;  ///< Of the field.
  double strong = 1;  ///< The side with more receivers, or else with more wide ones.
  bool three_wide = false;
  std::vector<const Assignment*> receivers;  ///< Widest first, and backs last.
};

struct Job {
  std::string usually;  ///< Whose it is, in a 4-3.
  Vec2 at{};            ///< Where to line up for it.
  const Assignment* man = nullptr;
  Vec2 landmark{};  ///< Of a zone.
  double radius = 0;

  bool deep() const { return man == nullptr && landmark.x > 13; }
  bool underneath() const { return man == nullptr && !deep(); }
};

/// Seven jobs, or five in cover 0.
std::vector<Job> jobs_in(std::string_view coverage, const Look& look);

}  // namespace understudy::football
