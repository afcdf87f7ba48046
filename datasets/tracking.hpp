#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/episode.hpp"

namespace understudy {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

inline constexpr double metres_per_yard = 0.9144;

struct TrackedPlayer {
  std::string id;  ///< Unique within the play.
  std::string name;
  std::string club;
  int team = 0;                ///< 0 has the ball and attacks towards +x; 1 defends.
  std::string position;        ///< As the league lists him, such as "CB".
  std::string role;            ///< His position's group: DB, LB, DL, OL, QB, RB, WR, TE or SPEC.
  std::optional<double> mass;  ///< Kilograms.
  std::vector<Vec2> path;      ///< A position for every frame.
  Labels labels;               ///< The source's columns about him that the filter asked for.
  std::string number;          ///< On his shirt, if the source says.
  std::optional<std::size_t>
      frames_seen;  ///< If his tracking stops before the play does. After that he only coasts.
};

struct TrackedEvent {
  std::size_t frame = 0;
  std::string name;  ///< The snap is "snap"; the rest keep the source's names.
};

/// One stretch of real or simulated play, with no gaps. Positions are metres from the field's corner, with x
/// along the field and y to the left of someone facing +x.
struct TrackedPlay {
  std::string id;
  std::string game;  ///< The match that it belongs to.
  Labels labels;     ///< Everything else the source says of the play, under the source's column names.
  double frame_rate = 10;
  std::vector<TrackedPlayer> players;
  std::vector<Vec3> ball;
  std::vector<TrackedEvent> events;  ///< In order of frame.

  std::size_t frames() const { return ball.size(); }

  std::optional<std::size_t> frame_of(std::string_view event) const {
    for (const TrackedEvent& tracked : events) {
      if (tracked.name == event) return tracked.frame;
    }
    return std::nullopt;
  }
};

}  // namespace understudy
