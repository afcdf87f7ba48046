#include "studies/ghost.hpp"

#include <algorithm>
#include <cmath>

#include "datasets/refusal.hpp"
#include "sim/engine.hpp"
#include "sim/football/lines.hpp"
#include "sim/football/samples.hpp"
#include "sim/football/state.hpp"
#include "sim/football/tracked.hpp"
#include "sim/football/written.hpp"
#include "sim/rules/learned.hpp"

namespace understudy {
namespace {

using Stretch = GhostStudy::Stretch;

class CoastRule final : public CopyableRule<CoastRule> {
 public:
  std::string_view name() const override { return "constant velocity"; }
  void steer(const Turn& /*turn*/, Intent& intent) override { intent.acceleration = Vec2{}; }
};

std::size_t frames_in(const TrackedPlay& play, double seconds) {
  return static_cast<std::size_t>(std::max(1L, std::lround(seconds * play.frame_rate)));
}

struct Frames {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The receiver or back who is nearest the ball over half a second from the frame.
PlayerId nearest_to_ball(const TrackedPlay& play, std::size_t frame) {
  const std::size_t end = std::min(frame + frames_in(play, 0.5), play.frames());
  const auto nearest = std::ranges::min_element(play.players, {}, [&](const TrackedPlayer& player) {
    double gap = 0;
    for (std::size_t at = frame; at < end; ++at) gap += glm::distance(player.path[at], Vec2(play.ball[at]));
    return std::pair(player.team != 0 || !football::is_eligible(player.role), gap);
  });
  return nearest - play.players.begin();
}

std::optional<std::size_t> frame_of_carry(const TrackedPlay& play) {
  for (const char* event : {"pass_outcome_caught", "pass_outcome_touchdown", "catch"}) {
    if (const std::optional<std::size_t> frame = play.frame_of(event)) return frame;
  }
  return play.frame_of("pass_forward") ? std::nullopt : play.frame_of("handoff");
}

Result<Frames> frames_of(const GhostStudy& study, const TrackedPlay& play) {
  const auto type = play.labels.find("play_type");
  if (type != play.labels.end() && type->second != "pass" && type->second != "run") {
    return Error{"not a run or a pass"};
  }
  if (play.players.size() != 22) return Error{"it does not have 22 players"};
  const std::optional<std::size_t> snap = play.frame_of("snap");
  if (!snap) return Error{"it has no snap"};
  const std::size_t length = frames_in(play, study.seconds);
  if (study.stretch == Stretch::to_pass) {
    const std::size_t arrival = play.frame_of("pass_arrived").value_or(0);
    if (arrival <= *snap) return Error{"no pass arrives"};
    return Frames{*snap, arrival};
  }
  if (study.stretch == Stretch::carrying) {
    const std::optional<std::size_t> carry = frame_of_carry(play);
    const std::size_t end = std::min(football::whistle_frame(play), play.frames() - 1);
    if (!carry || *carry + frames_in(play, 1) > end) return Error{"nobody runs with the ball for a second"};
    if (!study.filter.selects(play, play.players[nearest_to_ball(play, *carry)])) {
      return Error{"the ball carrier does not match --role and --where"};
    }
    return Frames{*carry, std::min(*carry + length, end)};
  }
  if (*snap + length >= play.frames()) return Error{"its tracking ends too soon after the snap"};
  return Frames{*snap, *snap + length};
}

Coverage coverage_in(const World& world, PlayerId target) {
  Coverage coverage;
  double receivers = 0;
  for (const Player& receiver : world.players) {
    if (receiver.team != 0 || !football::is_eligible(receiver.role)) continue;
    double gap = football::lines::end;
    for (const Player& other : world.players) {
      if (other.team == 0 || other.role == "DL") continue;
      gap = std::min(gap, glm::distance(other.position, receiver.position));
    }
    ++receivers;
    coverage.separation += (gap - coverage.separation) / receivers;
    coverage.uncovered += gap > Coverage::open ? 1 : 0;
    if (&receiver == &world.players[target]) coverage.target_separation = gap;
  }
  return coverage;
}

/// One play, run once for each group of ghosts.
class Haunting {
 public:
  Haunting(const GhostStudy& study, const TrackedPlay& play, Frames frames)
      : play_(play),
        frames_(frames),
        start_(football::world_of(play, frames.first)),
        last_frames_(play.players.size(), frames.last) {
    football::State& state = football::state_of(start_);
    state.collisions = false;
    const std::optional<std::size_t> carry = frame_of_carry(play);
    if (!carry) return;
    const PlayerId carrier = nearest_to_ball(play, *carry);
    if (study.stretch == Stretch::from_snap)
      last_frames_[carrier] = std::min(frames.last, std::max(*carry, frames.first + 1));
    if (study.stretch != Stretch::carrying) return;
    // The ball goes with the ghost; on its track it would show him where the real carrier went.
    state.ball_track.reset();
    start_.ball.landing.reset();
    start_.ball.holder = carrier;
  }

  /// Adds their errors to the sums, and returns the world as it ends.
  World run(std::span<const PlayerId> ghosts, const GhostModel& model, GhostErrors& sums) const {
    const Game& game = game_named("football");
    World world = start_;
    for (const PlayerId ghost : ghosts) {
      if (model) world.orders[ghost] = Orders::of(model(start_, ghost));
    }
    for (std::size_t frame = frames_.first + 1; frame <= frames_.last; ++frame) {
      const double time = static_cast<double>(frame - frames_.first) / play_.frame_rate;
      step_until(game, world, time);
      for (const PlayerId ghost : ghosts) {
        const std::size_t last = last_frames_[ghost];
        const double error = glm::distance(world.players[ghost].position, play_.players[ghost].path[frame]);
        if (frame > last) continue;
        const double weight = 1 / static_cast<double>(last - frames_.first);
        const TrackedPlayer& real = play_.players[ghost];
        sums.mean += error * weight;
        sums.by_position[real.position.empty() ? real.role : real.position] += {error * weight, weight};
        sums.by_tenth_of_a_second[std::lround(10 * time)].add(error);
        if (frame == last) sums.final += error;
      }
    }
    sums.players += ghosts.size();
    return world;
  }

 private:
  const TrackedPlay& play_;
  Frames frames_;
  World start_;
  std::vector<std::size_t> last_frames_;  ///< For each player, the last on which he is measured.
};

/// The sums, not yet the means, over one play's players.
GhostErrors measure_play(const GhostStudy& study, const TrackedPlay& play, const GhostModel& model) {
  const Frames frames = must(frames_of(study, play));
  std::vector<PlayerId> ghosts;
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    if (study.filter.selects(play, play.players[id])) ghosts.push_back(id);
  }
  if (study.stretch == Stretch::carrying) ghosts = {nearest_to_ball(play, frames.first)};

  const Haunting haunting(study, play, frames);
  GhostErrors sums;
  if (study.together) {
    sums.coverage = coverage_in(haunting.run(ghosts, model, sums), nearest_to_ball(play, frames.last));
  } else {
    for (const PlayerId& ghost : ghosts) haunting.run({&ghost, 1}, model, sums);
  }
  return sums;
}

}  // namespace

GhostModel learned_ghost(const Driver& driver) {
  return [prototype = Cloned<Driver>(driver.clone())](const World&, PlayerId) {
    return std::make_unique<LearnedRule>(prototype);
  };
}

GhostModel constant_velocity_ghost() {
  return [](const World&, PlayerId) { return std::make_unique<CoastRule>(); };
}

World world_at_snap(const TrackedPlay& play) {
  return football::world_of(play, play.frame_of("snap").value_or(0));
}

double seconds_after_snap(const TrackedPlay& play) {
  return static_cast<double>(play.frames() - 1 - play.frame_of("snap").value_or(0)) / play.frame_rate;
}

void GhostStudy::keep_usable(LeftOut& left_out) {
  std::erase_if(plays, [&](const TrackedPlay& play) {
    const Result<Frames> frames = frames_of(*this, play);
    if (!frames) left_out.add(frames.error().message, play.game, play.id);
    return !frames;
  });
}

GhostErrors measure(const GhostStudy& study, const GhostModel& model, const Progress& progress) {
  std::vector<GhostErrors> sums(study.plays.size());
  parallel_for(
      sums.size(), study.threads,
      [&](std::size_t index) { sums[index] = measure_play(study, study.plays[index], model); }, progress);
  GhostErrors total;
  for (const GhostErrors& play : sums) total.players += play.players;
  const auto players = static_cast<double>(std::max<std::size_t>(total.players, 1));
  const auto plays = static_cast<double>(sums.size());
  for (const GhostErrors& play : sums) {
    total.by_game[study.plays[&play - sums.data()].game] += {play.mean, static_cast<double>(play.players)};
    for (const auto& [position, mean] : play.by_position) total.by_position[position] += mean;
    for (const auto& [tenths, mean] : play.by_tenth_of_a_second) total.by_tenth_of_a_second[tenths] += mean;
    total.mean += play.mean / players;
    total.final += play.final / players;
    total.coverage.separation += play.coverage.separation / plays;
    total.coverage.target_separation += play.coverage.target_separation / plays;
    total.coverage.uncovered += play.coverage.uncovered / plays;
  }
  return total;
}

}  // namespace understudy
