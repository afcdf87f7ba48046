#pragma once

#include "learner/atlas.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// How complete and consistent the teaching is, and whether the policy's quality can be believed.
class HealthPanel {
 public:
  /// Returns a node that the user has asked to see.
  std::optional<std::size_t> draw(const Policy& policy, std::uint64_t revision, std::size_t actuator,
                                  const Atlas::Level& level);

 private:
  void draw_calibration(std::size_t actuator) const;

  Job<Result<Trial>> trying_;
  std::optional<std::uint64_t> tried_;
  std::optional<Result<Trial>> trial_;
};

}  // namespace understudy::viewer
