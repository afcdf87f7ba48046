#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/situation.hpp"
#include "core/work.hpp"
#include "engine/world.hpp"
#include "recorder/sink.hpp"

namespace understudy {

class Artist;
class Controls;
struct Grammar;
struct Maps;
struct TrackedSport;
struct DriveRules;
struct Scouting;

struct Lesson {
  std::string teacher;
  double minutes = 10;  ///< Of game time.
  std::uint64_t seed = 1;
};

struct GameInfo {
  std::string name;
  double tick_seconds = 0;
  unsigned ticks_per_decision = 1;    ///< As a rule. Between decisions a player's movement is held.
  std::vector<std::string> teachers;  ///< Its scripts. The first is the default.
  const Artist& artist;
  const Controls& controls;
  bool has_ball = true;       ///< Without one, the world's ball is not drawn, and marks whoever leads team 0.
  bool has_outcomes = false;  ///< Its plays end with a whistle.
  double unit = 1;            ///< Metres in the unit of length of its plays and reports.
  /// Only the default game has one: the teacher whom `demo` shows.
  std::string demo_teacher;

  // The optional parts.
  std::string_view words;            ///< The `[words]` of its schema, as TOML.
  const Grammar* grammar = nullptr;  ///< For plays and team plays.
  const Maps* maps = nullptr;
  const TrackedSport* tracking = nullptr;
  const DriveRules* drives = nullptr;
  const Scouting* scouting = nullptr;
};

/// For a game that is played on maps, which place its players.
struct Maps {
  /// The text of a map file.
  std::string (*generate)(std::uint64_t seed);
  /// With no file, it generates a map.
  World (*opening)(const std::filesystem::path& file, std::uint64_t seed);
};

/// A sport: its physics and referee, and how its players sense and act. It keeps no state outside a World.
class Game {
 public:
  explicit Game(GameInfo facts) : info(std::move(facts)) {}
  virtual ~Game() = default;

  /// A world ready to play, with every player under a script. Refuses an unknown teacher.
  virtual World start(const std::string& teacher, std::uint64_t seed) const = 0;
  /// Moves the players as they intend, and the ball, by one tick. The engine then advances the clock.
  virtual void advance(World& world, std::span<const Intent> intents) const = 0;

  virtual const Schema& schema() const = 0;
  /// The sensors that it had in an earlier release, which stored policies still play by. Null if none.
  virtual const Schema* earlier_schema() const { return nullptr; }
  bool senses(const Schema& wanted) const {
    return wanted == schema() || (earlier_schema() != nullptr && wanted == *earlier_schema());
  }
  /// Clears and fills `situation`, of a schema that it `senses`, from the present and the past alone.
  virtual void sense(const World& world, PlayerId player, Situation& situation) const = 0;
  virtual Intent intent_of(const Action& action, const World& world, PlayerId player) const = 0;
  /// Clears `action`, and fills it with what a script's intent comes to.
  virtual void fill_action(const Intent& intent, const World& world, PlayerId player,
                           Action& action) const = 0;

  /// What tuning may ask of a team. The first is what it asks by default.
  virtual std::vector<std::string> rewards(int team) const = 0;
  /// Fills in how much of each the team has earned so far.
  virtual void earnings(const World& world, int team, Values& earned) const = 0;

  /// Any world that is ready to play.
  virtual World reset(std::uint64_t seed) const { return start(teachers().front(), seed); }
  virtual bool decides(const World& world, PlayerId /*player*/) const {
    return world.tick % info.ticks_per_decision == 0;
  }
  /// Has a scripted teacher play, and sends what team 0 does to a sink of this game's schema.
  virtual void record(const Lesson& lesson, Sink& sink, const Progress& progress) const;
  /// Nothing until the whistle.
  virtual std::optional<Outcome> outcome(const World& /*world*/) const { return std::nullopt; }

  /// Where many are sensed, `sense` can fill the same one.
  Situation situation_of(const World& world, PlayerId player) const;
  std::string_view name() const { return info.name; }
  double tick_seconds() const { return info.tick_seconds; }
  double decision_seconds() const { return info.ticks_per_decision * info.tick_seconds; }
  const std::vector<std::string>& teachers() const { return info.teachers; }
  /// The teacher that the labels name, if he is one of its scripts.
  std::optional<std::string> scripted_teacher(const Labels& labels) const;
  /// That one, or else its first.
  std::string usual_teacher(const Labels& labels) const {
    return scripted_teacher(labels).value_or(teachers().front());
  }
  const Artist& artist() const { return info.artist; }
  const Controls& controls() const { return info.controls; }
  double unit() const { return info.unit; }

  const GameInfo info;
};

/// Sets a 2D sensor of a Situation, or actuator of an Action.
void set_point(auto& values, std::string_view name, glm::vec2 point) {
  values.set(name, {point.x, point.y});
}

/// Call once from the game's own file: `const bool registered = register_game(std::make_unique<Mine>());`
bool register_game(std::unique_ptr<const Game> game);
std::vector<const Game*> games();
/// Refuses an unknown name, listing the known ones.
const Game& game_named(std::string_view name);

/// The one that commands play unless they are told another.
const Game& default_game();
/// The game with these sensors and actuators, or null. Of several, it is the one that the labels name.
const Game* game_with(const Schema& schema, const Labels& labels = {});

/// Seeds for worlds. The two never give the same one, so no clone is judged on a match that it has seen.
std::uint64_t match_seed(std::uint64_t seed, std::size_t match);
std::uint64_t lesson_seed(std::uint64_t seed, std::size_t match);

}  // namespace understudy
