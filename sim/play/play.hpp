#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "datasets/tracking.hpp"

// A play as its file holds it: in seconds, pounds and the game's unit of length, so that it saves as it
// loaded.
namespace understudy {

inline constexpr double usual_frame_rate = 10;

struct WrittenRule;

/// A parameter's value. A rule within a rule is a step.
using Setting = std::variant<double, std::string, std::vector<Vec2>, std::vector<WrittenRule>>;

struct WrittenRule {
  std::string type;
  std::map<std::string, Setting, std::less<>> settings;

  bool operator==(const WrittenRule&) const = default;
};

/// Rules that run in parallel.
using WrittenStep = std::vector<WrittenRule>;

/// One player's place, build and rules. The game fills in what the build leaves out.
struct Assignment {
  std::string name;
  int team = 0;
  std::string role;
  Vec2 at{};  ///< From the ball.
  std::optional<double> forty;
  std::optional<double> weight;
  std::optional<double> strength;
  std::vector<WrittenStep> steps;

  bool operator==(const Assignment&) const = default;
};

struct Play {
  static constexpr double most_seconds = 600;
  static constexpr std::size_t most_players = 100;
  static constexpr double farthest = 1000;

  struct Ball {
    Vec2 at{};                          ///< From the field's corner.
    std::vector<std::string> carriers;  ///< Who holds it, in turn.
    std::vector<Vec3> track;
    double frame_rate = usual_frame_rate;

    bool operator==(const Ball&) const = default;
  };
  struct Cue {
    std::string event;
    double time = 0;

    bool operator==(const Cue&) const = default;
  };

  std::string game = "football";
  std::string name;
  std::string notes;
  std::vector<std::string> tags;
  std::string variant_of;  ///< The name of the play that this one varies.
  double seconds = 5;
  bool collisions = true;
  bool referee = true;  ///< Without one there is no tackle or whistle, and players only follow their rules.
  Ball ball;
  std::vector<Cue> cues;  ///< Events that happen on the clock.
  std::vector<Assignment> players;

  bool operator==(const Play&) const = default;
};

}  // namespace understudy
