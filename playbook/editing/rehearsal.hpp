#pragma once

#include <memory>

#include "common/polyline.hpp"
#include "engine/game.hpp"
#include "engine/play/stage.hpp"

namespace understudy {

/// A play, run once and kept tick by tick, to be scrubbed through and edited. Copies share the frames.
class Rehearsal {
 public:
  struct Pose {
    Vec2 position{};
    Vec2 velocity{};
    Vec2 heading{};
    std::size_t step = 0;           ///< The one in charge from this tick to the next.
    std::size_t corners_ahead = 0;  ///< On a route: those after the one that he is making for.
    std::optional<float> quality;   ///< Under a learned rule.
    bool fell_back = false;
    std::optional<float> miss;  ///< In metres, under a policy that moves by roll-outs.

    /// From 0 to 1, for a colour. A miss of five metres is halfway.
    double trust() const { return miss ? 1 / (1 + *miss * *miss / 25.0) : quality.value_or(0); }
  };

  /// The play's files must be named in full. `run` picks one of the varied runs of its spread.
  explicit Rehearsal(Play play, LoadedFiles files = {}, std::optional<std::size_t> run = {});

  const Play& play() const { return kept_->play; }
  const Game& game() const { return game_named(play().game); }
  const LoadedFiles& files() const { return kept_->files; }
  /// Why it cannot run, if it cannot. Then it has one frame, with everyone lined up.
  const std::string& problem() const { return kept_->problem; }
  /// Another play, with no file read again.
  Rehearsal of(Play other) const { return Rehearsal(std::move(other), files()); }

  std::size_t last_tick() const { return kept_->frames.size() - 1; }
  double time_of(std::size_t tick) const { return static_cast<double>(tick) * game().tick_seconds(); }
  /// The nearest that there is.
  std::size_t tick_at(double time) const;

  /// As he is at the end.
  const Player& player(PlayerId id) const { return kept_->last.players[id]; }
  const Pose& pose(PlayerId player, std::size_t tick) const { return kept_->frames[tick].poses[player]; }
  /// A position for each tick, both ends included.
  Polyline path(PlayerId player, std::size_t from, std::size_t to) const;
  /// The tick on which the step came up, or was passed over. Nothing if he never got to it.
  std::optional<std::size_t> start_of(PlayerId player, std::size_t step) const;
  /// His mean over the ticks that a learned rule played.
  std::optional<double> quality_of(PlayerId player) const;
  /// Likewise, in the game's unit.
  std::optional<double> miss_of(PlayerId player) const;
  const Ball& ball(std::size_t tick) const { return kept_->frames[tick].ball; }
  const std::vector<Event>& events() const { return kept_->last.events; }
  const std::optional<Outcome>& outcome() const { return kept_->outcome; }
  /// For drawing; it has no rules to play on with.
  World world_at(std::size_t tick) const;

 private:
  struct Frame {
    std::vector<Pose> poses;
    Ball ball;
  };
  struct Kept {
    Play play;
    LoadedFiles files;
    std::string problem;
    std::vector<Frame> frames;
    World last;
    std::optional<Outcome> outcome;

    void run(std::optional<std::size_t> variation);
    void line_up();
    void keep(const World& world, std::span<const Intent> intents);
  };

  std::optional<double> mean_of(PlayerId player, std::optional<float> Pose::* reading) const;

  std::shared_ptr<const Kept> kept_;
};

/// For each of a player's steps, the line that it draws on the field, from where he begins it. A step with no
/// path or track has only that point. One more, at the end, is where a further step would begin.
std::vector<Polyline> courses_of(const Rehearsal& rehearsal, PlayerId player);

}  // namespace understudy
