#pragma once

#include "playbook/editing/choices.hpp"
#include "playbook/editing/rehearsal.hpp"

// Sketch to Correct: the coach says where a player should be, and gets ways to put him there.
namespace understudy {

struct Wish {
  PlayerId player = 0;
  std::size_t tick = 0;
  Vec2 spot{};
};

struct Option {
  static constexpr std::string_view eased_track = "eased track";
  static constexpr std::string_view new_route = "new route";
  static constexpr std::string_view player_speed = "player speed";
  static constexpr std::string_view zone_landmark = "zone landmark";
  static constexpr std::string_view taught_policy = "taught policy";

  std::string kind;  ///< One of those, or a rule and what changes, such as "cover distance" or "wait time".
  std::string text;  ///< For the coach.
  Play play;
  Polyline path;    ///< His, up to the tick.
  double miss = 0;  ///< Metres from the spot.
  LoadedFiles files;
  std::filesystem::path new_policy;  ///< One that `files` holds and the disk does not yet.

  Rehearsal preview() const { return Rehearsal(play, files); }
};

struct Advice {
  /// Set if nobody could get to the spot in time. It is the nearest that he could, and the options aim at it.
  std::optional<Vec2> nearest;
  std::string rule;             ///< The one that he was playing.
  std::vector<Option> options;  ///< The best first.
};

/// A policy that is taught gets a new file in `policy_folder`, but only when its option is accepted.
Advice advise(const Rehearsal& rehearsal, Wish wish, const Choices& choices = {},
              const std::filesystem::path& policy_folder = {});

/// The play under one of the options. Notes the choice, and saves the option's policy if it has one.
Play accept(const Advice& advice, std::size_t option, Choices& choices);

}  // namespace understudy
