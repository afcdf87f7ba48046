#pragma once

#include <memory>

#include "animation/figure.hpp"
#include "datasets/tracking.hpp"
#include "render/solid/model.hpp"

namespace understudy {

/// A player at rest, whose vertices follow the bones of animation/skeleton.hpp.
Mesh body_mesh(const Tracking& match);
/// His team's colours, with his number on the back and the chest.
Texture kit_of(const TrackedPlayer& player);

/// A figure for each player of a match.
class Troupe {
 public:
  Troupe(std::shared_ptr<const Tracking> match, std::shared_ptr<const animation::Motion> motion);

  /// Nothing while he is off the field.
  std::optional<animation::Pose> pose(std::size_t player, double time);
  /// Its centre. Nothing while the tracking has lost it.
  std::optional<Vec3> ball(double time) const;
  const Tracking& match() const { return *match_; }

 private:
  struct Part {
    const Spell* spell = nullptr;
    std::optional<animation::Figure> figure;
  };

  std::shared_ptr<const Tracking> match_;
  std::shared_ptr<const animation::Motion> motion_;
  std::vector<Part> parts_;
};

/// Its name and whose it was, such as "pass, Player 7".
std::string label_of(const Tracking& match, const TrackedEvent& event);

}  // namespace understudy
