#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/pin.hpp"
#include "learner/policy.hpp"

// Looking inside a policy. None of this is meant for every frame.
namespace understudy {

/// A recorded sample, and where it came from.
struct Moment {
  std::string recording;
  std::string episode;
  Sample sample;
  bool mirrored = false;  ///< It is the sample's mirror image that is alike.
  float distance = 0;     ///< In standard deviations of the sensors that matter; under 0.5 is close.
};

struct Explanation {
  struct Influence {
    std::string sensor;
    float share = 0;
  };

  struct Alternative {
    Values value;
    float share = 0;     ///< Of the votes.
    std::string anchor;  ///< What it is aimed relative to, if anything.
    bool chosen = false;
  };

  /// For one actuator.
  struct Part {
    std::string actuator;
    std::string reason;
    float quality = 1;
    std::uint32_t zoom_level = 0;
    std::vector<Influence> sensors;  ///< Those that mattered, most first.
    std::vector<Moment> moments;
    std::vector<Alternative> alternatives;
  };

  Action action;
  float quality = 0;
  std::string unfamiliar_sensor;  ///< One whose value the teaching never came near, if any.
  std::vector<Part> parts;
};

/// The likeliest decision at the start of an episode, and why.
Result<Explanation> explain(const Policy& policy, const Situation& situation, float difficulty = 0);

/// The recorded situations most like this one, each from a different stretch of play.
Result<std::vector<Moment>> similar(const Policy& policy, const Situation& situation, std::size_t count = 5);

struct WeakSpot {
  std::string description;  ///< Such as "position.y > 4.2 and has_ball".
  float share = 0;          ///< Of the situations that were met.
  float quality = 0;        ///< The mean there.
  Moment example;
};

/// Where quality is low among the situations of a recording, the most frequent first.
Result<std::vector<WeakSpot>> weak_spots(const Policy& policy, const Recording& met, float below = 0.5F);

struct PinCheck {
  Action actual;
  float quality = 0;
  std::vector<std::string> broken;  ///< The actuators that do something else.
};

Result<PinCheck> recheck(const Policy& policy, const Pin& pin);

struct PolicySummary {
  struct Part {
    std::string actuator;
    std::size_t lessons = 0;
    std::vector<std::string> anchors;
    std::size_t zoom_levels = 0;
    std::size_t nodes = 0;
    std::size_t edges = 0;
    std::uint32_t reaction_delay = 0;  ///< Samples.
    float tolerance = 0;
    bool remembers = false;  ///< It goes by the recent past as well as the present.
    bool follows_clips = false;
    /// If it was learned through roll-outs: their mean distance from the teacher, on held-out episodes.
    std::optional<float> miss;
  };

  /// With the teacher, on held-out episodes; then the same for always doing his commonest action, and for
  /// repeating his last one.
  std::optional<float> agreement, commonest_agreement, repeating_agreement;
  std::vector<std::string> warnings;  ///< Whole sentences.
  std::vector<Part> parts;
};

PolicySummary summarise(const Policy& policy);

/// Whether two actions count as the same, by the policy's tolerances.
bool same_action(const Policy& policy, ValueView a, ValueView b);

}  // namespace understudy
