#pragma once

#include "engine/track.hpp"
#include "engine/world.hpp"

namespace understudy {

/// Puts the player at given places at given times, counted from the rule's start, whatever his body allows.
class TrackRule final : public CopyableRule<TrackRule> {
 public:
  /// `was` is the step that the track was traced from. He plays it for as long as it keeps him on the track,
  /// so that his blocks and collisions, and with them everyone else's past, stay exactly as they were.
  explicit TrackRule(Track<Vec2> track, RuleStep was = {}, std::optional<Track<Vec2>> facing = {})
      : track_(std::move(track)), was_(std::move(was)), facing_(std::move(facing)) {}

  std::string_view name() const override { return "track"; }
  void start(const Turn& turn) override;
  bool finished(const Turn& turn) const override;
  void steer(const Turn& turn, Intent& intent) override;

 private:
  Track<Vec2> track_;
  RuleStep was_;
  std::optional<Track<Vec2>> facing_;
  double began_ = 0;
  bool held_ = false;
};

}  // namespace understudy
