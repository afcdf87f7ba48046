#include "studies/ghost.hpp"

#include <algorithm>
#include <cmath>

#include "sim/engine.hpp"
#include "sim/football/tracked.hpp"
#include "sim/rules/cover.hpp"
#include "sim/rules/learned.hpp"

namespace understudy {
namespace {

class CoastRule final : public CopyableRule<CoastRule> {
 public:
  std::string_view name() const override { return "constant velocity"; }
  void steer(const Turn& /*turn*/, Intent& intent) override { intent.acceleration = Vec2{}; }
};

std::size_t frames_in(const TrackedPlay& play, double seconds) {
  return static_cast<std::size_t>(std::max(1L, std::lround(seconds * play.frame_rate)));
}

const char* why_unusable(const TrackedPlay& play, double seconds) {
  const auto type = play.labels.find("play_type");
  if (type != play.labels.end() && type->second != "pass" && type->second != "run")
    return "not a run or a pass";
  if (play.players.size() != 22) return "it does not have 22 players";
  const std::optional<std::size_t> snap = play.frame_of("snap");
  if (!snap) return "it has no snap";
  return *snap + frames_in(play, seconds) < play.frames() ? nullptr
                                                          : "its tracking ends too soon after the snap";
}

/// The sums, not yet the means, over one play's players.
GhostErrors measure_play(const GhostStudy& study, const TrackedPlay& play, const GhostModel& model) {
  const Game& game = game_named("football");
  const std::size_t snap = *play.frame_of("snap");
  const std::size_t frames = frames_in(play, study.seconds);
  const World at_snap = football::world_of(play, snap);
  GhostErrors sums;
  for (PlayerId player = 0; player < play.players.size(); ++player) {
    if (!study.filter.selects(play, play.players[player])) continue;
    World world = at_snap;
    world.orders[player] = Orders::of(model(world, player));
    double error = 0;
    for (std::size_t frame = 1; frame <= frames; ++frame) {
      while (world.time + game.tick_seconds() / 2 < static_cast<double>(frame) / play.frame_rate)
        step(game, world);
      error = glm::distance(world.players[player].position, play.players[player].path[snap + frame]);
      sums.mean += error / static_cast<double>(frames);
    }
    sums.final += error;
    ++sums.players;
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

GhostModel cover_ghost(const CoverSettings& settings) {
  return [settings](const World& world, PlayerId player) {
    const Player& self = world.players[player];
    const auto nearest = std::ranges::min_element(world.players, {}, [&](const Player& other) {
      const bool receiver = other.role == "WR" || other.role == "TE" || other.role == "RB";
      return std::tuple(other.team == self.team, !receiver, glm::distance(other.position, self.position));
    });
    return std::make_unique<CoverRule>(nearest->name, settings.distance, settings.speed, settings.closing);
  };
}

void GhostStudy::keep_usable(LeftOut& left_out) {
  std::erase_if(plays, [&](const TrackedPlay& play) {
    const char* reason = why_unusable(play, seconds);
    if (reason != nullptr) left_out.add(reason, play.game, play.id);
    return reason != nullptr;
  });
}

GhostErrors measure(const GhostStudy& study, const GhostModel& model, const Progress& progress) {
  std::vector<GhostErrors> sums(study.plays.size());
  parallel_for(
      sums.size(), 0,
      [&](std::size_t index) { sums[index] = measure_play(study, study.plays[index], model); }, progress);
  GhostErrors total;
  for (const GhostErrors& play : sums)
    total = {total.players + play.players, total.mean + play.mean, total.final + play.final};
  const auto players = static_cast<double>(std::max<std::size_t>(total.players, 1));
  return {total.players, total.mean / players, total.final / players};
}

// A compass search: step each setting while that helps, then halve the step.
CoverSettings tune_cover(const GhostStudy& study, const Progress& progress) {
  constexpr int halvings = 4;
  CoverSettings best{4 * metres_per_yard, 4 * metres_per_yard, 2 * metres_per_yard};
  double least = measure(study, cover_ghost(best)).mean;
  for (int halving = 0; halving < halvings; ++halving) {
    const double stride = std::ldexp(2 * metres_per_yard, -halving);
    for (bool improved = true; std::exchange(improved, false);) {
      for (const Vec3 way :
           {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const CoverSettings tried{best.distance + stride * way.x, best.speed + stride * way.y,
                                  best.closing + stride * way.z};
        if (tried.distance < 0 || tried.speed <= 0 || tried.closing < 0) continue;
        if (const double error = measure(study, cover_ghost(tried)).mean; error < least) {
          least = error;
          best = tried;
          improved = true;
        }
      }
    }
    if (progress) progress((halving + 1.0) / halvings);
  }
  return best;
}

}  // namespace understudy
