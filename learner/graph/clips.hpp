#pragma once

#include <functional>
#include <optional>

#include "learner/graph/trail.hpp"
#include "learner/index/neighbours.hpp"
#include "learner/perceive/examples.hpp"
#include "learner/score/rounded.hpp"

namespace understudy::learner {

/// A motion graph of the places that the teacher steered to. Where the situation does not say which of many
/// ways he will go, a model's mean goes none of them and stalls. So the clone finds the nearest recorded
/// moment, and goes on as he did from there. Only places are replayed, because they pull a clone that has
/// strayed back to the path, which forces would not.
class Clips {
 public:
  /// A place in the action that clips might steer.
  struct Aim {
    Spot spot;
    /// The mean miss of always aiming at the usual offset from the anchor, if it can have one.
    float anchored_miss = std::numeric_limits<float>::infinity();
  };

  /// Where one agent is in a clip.
  struct Cursor {
    std::uint32_t moment = nowhere;  ///< An example.
    float steps = 0;                 ///< Since then.
    float distance = 0;  ///< Of the situation from that moment. It leaves the clip if this grows much.
  };

  /// Empty unless the teacher steered a place, by one of these aims, in a way that the situation leaves open.
  static Clips learn(const Examples& examples, const std::vector<Aim>& aims, std::uint64_t seed);
  /// Builds the kd-tree, which files do not hold, over all the moments or over those that are `wanted`.
  void index(const std::function<bool(std::uint32_t)>& wanted = {});

  bool empty() const { return !aim_; }
  /// The action's values that it gives.
  Spot aim() const { return aim_; }
  bool steers(const Actuator& actuator) const;
  /// Moves the cursor on, or to a new clip, and gives the place to steer to.
  std::optional<Vec> follow(ValueView situation, ValueView features, float steps,
                            const std::vector<bool>* hidden, Cursor& cursor) const;
  /// The examples that it was learned from, or 0 if it is empty.
  std::size_t moments() const { return ahead_.size(); }
  bool sound(const Perception& perception) const;

  friend void fields(auto& io, Clips& c) {
    io(c.aim_, c.anchor_, c.heading_, c.metric_, c.points_, c.offsets_, c.ahead_);
  }

 private:
  class Finder;

  Vec axis_in(ValueView situation) const { return heading_ ? heading_.in(situation).direction() : Vec{1, 0}; }
  Vec offset_of(Vec place, ValueView situation) const {
    return (place - anchor_.in(situation)).seen_along(axis_in(situation));
  }
  Vec place_of(Vec offset, ValueView situation) const {
    return anchor_.in(situation) + offset.turned_to(axis_in(situation));
  }

  Spot aim_, anchor_, heading_;
  Metric metric_;
  /// Of each example: where the metric puts it, its aim in the frame, and the steps of the clip that it
  /// begins.
  Rounded<std::uint16_t> points_, offsets_;
  std::vector<std::uint16_t> ahead_;
  Neighbours neighbours_;
};

}  // namespace understudy::learner
