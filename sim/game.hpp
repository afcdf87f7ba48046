#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/situation.hpp"
#include "core/work.hpp"
#include "recorder/sink.hpp"
#include "sim/outcome.hpp"
#include "sim/world.hpp"

namespace understudy {

class Artist;
class Controls;
struct Grammar;
struct Play;

struct Lesson {
  std::string teacher;
  double minutes = 10;  ///< Of game time.
  std::uint64_t seed = 1;
};

/// A sport: its physics and referee, and how its players sense and act. It keeps no state outside a World.
class Game {
 public:
  virtual ~Game() = default;

  virtual std::string_view name() const = 0;
  virtual double tick_seconds() const = 0;

  /// A world ready to play, with every player under a scripted rule.
  virtual World reset(std::uint64_t seed) const = 0;
  /// Moves the players as they intend, and the ball, by one tick. The engine then advances the clock.
  virtual void advance(World& world, std::span<const Intent> intents) const = 0;

  virtual const Schema& schema() const = 0;
  /// Whether a player makes a new decision on this tick. Between decisions his movement is held.
  virtual bool decides(const World& world, PlayerId player) const = 0;
  /// The usual time between a player's decisions. Given this, a policy keeps its timing at whatever rate it
  /// was taught.
  virtual std::optional<double> decision_seconds() const { return std::nullopt; }
  /// Clears and fills `situation` from the present and the past alone.
  virtual void sense(const World& world, PlayerId player, Situation& situation) const = 0;
  virtual Intent intent_of(const Action& action, const World& world, PlayerId player) const = 0;

  virtual std::vector<std::string> teachers() const = 0;
  /// Has a scripted teacher play, and sends what he does to a sink of this game's schema.
  virtual void record(const Lesson& lesson, Sink& sink, const Progress& progress) const = 0;

  /// What tuning may ask of a team. The first is what it asks by default.
  virtual std::vector<std::string> rewards(int team) const = 0;
  /// Fills in how much of each the team has earned so far.
  virtual void earnings(const World& world, int team, Values& earned) const = 0;

  virtual const Artist& artist() const = 0;
  virtual const Controls& controls() const = 0;

  /// Without one, the world's ball is not drawn, and marks whoever leads team 0.
  virtual bool has_ball() const { return true; }
  /// Whether it is played on maps, which place its players.
  virtual bool has_maps() const { return false; }
  /// The text of a map file.
  virtual std::string generate_map(std::uint64_t /*seed*/) const { return {}; }
  /// The world of a play that lists no players. With no file, a game that has maps generates one.
  virtual World opening(const std::filesystem::path& /*map*/, std::uint64_t seed) const {
    return reset(seed);
  }

  /// Metres in the unit of length that the sport's plays and traces use.
  virtual double unit() const { return 1; }
  /// Which rules a play may combine. Null for a game that has no plays.
  virtual const Grammar* grammar() const { return nullptr; }
  /// Completes a play's world, whose players already have their places and orders.
  virtual void set_up(const Play& /*play*/, World& /*world*/) const {}
  /// Whether its plays end with a whistle.
  virtual bool has_outcomes() const { return false; }
  /// Nothing until the whistle.
  virtual std::optional<Outcome> outcome(const World& /*world*/) const { return std::nullopt; }
};

/// Call once from the game's own file: `const bool registered = register_game(std::make_unique<Mine>());`
bool register_game(std::unique_ptr<const Game> game);
std::vector<const Game*> games();
/// Refuses an unknown name, listing the known ones.
const Game& game_named(std::string_view name);

}  // namespace understudy
