#pragma once

#include <compare>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "datasets/tracking.hpp"

// A match as a vendor's files give it. Each reader fills one in, and `normalised` does the rest.
namespace understudy::soccer_files {

struct Moment {
  int period = 1;
  int frame = 0;  ///< As the source numbers it.

  auto operator<=>(const Moment&) const = default;
};

struct RawTrail {
  struct Sighting {
    Moment moment;
    glm::vec3 position;
    bool guessed = false;
  };
  std::deque<Sighting> sightings;  ///< In any order. A vector could take twice the memory.

  /// Nothing is added without both `x` and `y`.
  void add(Moment moment, std::optional<double> x, std::optional<double> y, std::optional<double> z = {},
           bool guessed = false) {
    if (x && y) sightings.push_back({moment, {*x, *y, z.value_or(0)}, guessed});
  }
};

struct RawPlayer {
  std::string id;  ///< What events call him.
  std::string name;
  std::string number;
  std::string position;  ///< In the source's words.
  int team = 0;
  RawTrail trail;
};

struct RawEvent {
  std::string name;
  std::string player;  ///< His id, name or shirt number.
  std::string team;
  std::optional<int> period;
  std::optional<int> frame;
  double seconds = 0;  ///< By the match clock, if it has no frame.
};

/// How the source's numbers lie on the pitch.
struct Axes {
  enum class Unit : std::uint8_t { metres, centimetres, yards, fraction, percent };
  enum class Origin : std::uint8_t { centre, bottom_left, top_left };

  Unit unit = Unit::metres;
  Origin origin = Origin::centre;
};

struct RawMatch {
  std::filesystem::path file;
  double frame_rate = 25;
  Vec2 pitch{105, 68};
  Axes axes;
  std::array<std::string, 2> teams{"home", "away"};
  std::vector<RawPlayer> players;
  RawTrail ball;
  std::vector<RawEvent> events;
  std::set<Moment> dead;
  std::optional<bool> starts_leftward;  ///< Whether the home team first attacks towards the source's -x.
  bool surveyed = false;  ///< Its units cannot be wrong, so whoever is off the pitch was really there.
  std::vector<std::string> notes;
};

/// The frame of the match for each of the source's that was kept.
using Timeline = std::map<Moment, std::size_t>;

/// Refuses a match that is past the limits already, while it is still being read.
void check_size(const RawMatch& raw);

/// GK, DF, MF or FW for a position in a source's words, or nothing.
std::string role_named(const std::string& position);

/// Turns each period in which the home team attacks towards -x.
void turn_to_one_direction(RawMatch& raw);

/// Metres, one direction of play, short gaps filled, breaks cut out, roles given and events aligned.
Tracking normalised(RawMatch raw);

/// Adds the events to the match, whose players are the raw ones in order. Its notes count those left out.
void add_events(const RawMatch& raw, const Timeline& timeline, Tracking& match);

}  // namespace understudy::soccer_files
