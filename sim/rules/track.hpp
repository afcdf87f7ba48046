#pragma once

#include "sim/rule.hpp"
#include "sim/track.hpp"

namespace understudy {

/// Puts the player at given places at given times, counted from the rule's start, whatever his body allows.
class TrackRule final : public CopyableRule<TrackRule> {
 public:
  explicit TrackRule(Track<Vec2> track) : track_(std::move(track)) {}

  std::string_view name() const override { return "track"; }
  void start(const Turn& turn) override;
  bool finished(const Turn& turn) const override;
  void steer(const Turn& turn, Intent& intent) override;

 private:
  Track<Vec2> track_;
  double began_ = 0;
};

}  // namespace understudy
