#pragma once

#include <deque>
#include <functional>

#include "animation/motion.hpp"
#include "animation/stance.hpp"

namespace understudy::animation {

/// All that a figure is told.
struct Cues {
  struct Strike {
    double time = 0;
    Vec3 ball{};
    Vec2 way{1, 0};  ///< That the ball then goes.
  };

  std::function<Vec2(double time)> place;
  /// What he faces when he is not running.
  std::function<std::optional<Vec2>(double time)> interest;
  std::vector<Strike> strikes;
  /// The way that his body is turned, if that is known.
  std::function<Vec2(double time)> facing;
  Stance stance;
  double stance_ends = 0;  ///< When he sets off from it.
};

/// One body that follows a path. The motion must outlive it.
class Figure {
 public:
  Figure(const Motion& motion, Cues cues);

  /// Any time will do. It is quickest when time creeps forward, since he otherwise takes a run-up.
  Pose pose_at(double time);

 private:
  struct Foot {
    Vec2 place{};   ///< Of the toe, as shown.
    Vec2 offset{};  ///< From where the gait would have it.
    bool planted = false;
    int hop = 0;  ///< Frames left of a step that he takes only to catch up with himself.
  };

  void start_at(long frame);
  void look_ahead(long frame);
  void step();
  const Cues::Strike* strike_near(double time) const;
  void add_stance(Stride& stride) const;
  void add_kick(const Cues::Strike& strike, Stride& stride) const;
  void plant_feet(Joints& joints, const Stride& stride);

  const Motion* motion_;
  Cues cues_;
  std::deque<Root> course_;  ///< A root for each frame of the window.
  long frame_ = 0;
  double phase_ = 0;
  std::array<Foot, 2> feet_;
  Joints before_{}, now_{};
};

}  // namespace understudy::animation
