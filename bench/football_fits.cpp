// Fits football's bodies and passing to tracking. Lengths are yards.
#include <iostream>
#include <map>

#include <glm/matrix.hpp>

#include "bench/football.hpp"
#include "common/text.hpp"
#include "games/football/fitted.hpp"
#include "games/football/samples.hpp"
#include "games/football/state.hpp"
#include "games/football/written.hpp"

namespace understudy::bench {
namespace {

using football::yard;

/// The best that players did in each play. Most plays ask less of them than they have.
struct Efforts {
  std::vector<double> speeds, gains, losses;
  std::vector<std::pair<double, double>> turns;  ///< How straight each was, and his speed through it.

  void add(const Tracking& play, const TrackedPlayer& player) {
    const auto velocity = [&](std::size_t frame) {
      return (player.at(frame + 1) - player.at(frame - 1)) / (0.2 * yard);
    };
    const auto speed = [&](std::size_t frame) { return glm::length(velocity(frame)); };
    double fastest = 0;
    double gain = 0;
    double loss = 0;
    for (std::size_t frame = play.start() + 3; frame + 17 < football::whistle_frame(play); ++frame) {
      fastest = std::max(fastest, std::min(speed(frame + 10), speed(frame + 15)));
      gain = std::max(gain, (speed(frame + 15) - speed(frame)) / 1.5);
      loss = std::max(loss, glm::distance(velocity(frame + 5), velocity(frame)) / 0.5);
      const double straightness =
          (1 + glm::dot(direction_of(velocity(frame)), direction_of(velocity(frame + 12)))) / 2;
      if (straightness > 0.25 && straightness < 0.75 && speed(frame) > 3)
        turns.emplace_back(straightness, speed(frame + 6));
    }
    speeds.push_back(fastest);
    gains.push_back(gain);
    losses.push_back(loss);
  }
};

struct Throw {
  double depth = 0;
  double separation = 0;
  bool caught = false;
};

bool any_event(const Tracking& play, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) { return play.frame_of(name).has_value(); });
}

std::optional<std::size_t> first_of(const Tracking& play, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (play.frame_of(name)) return play.frame_of(name);
  }
  return std::nullopt;
}

double nearest_defender(const Tracking& play, Vec2 point, std::size_t frame) {
  double least = INFINITY;
  for (const TrackedPlayer& player : play.players) {
    if (player.team == 1) least = std::min(least, glm::distance(player.at(frame), point) / yard);
  }
  return least;
}

/// As the ball comes nearest to a receiver. Nothing if it is thrown away.
std::optional<Throw> throw_in(const Tracking& play, std::size_t thrown) {
  const auto ended = first_of(play, {"pass_outcome_caught", "pass_outcome_touchdown",
                                     "pass_outcome_incomplete", "pass_arrived", "catch", "whistle"});
  std::optional<Throw> found;
  double least = 5;
  for (std::size_t frame = (thrown + ended.value_or(0)) / 2; ended && frame <= *ended; ++frame) {
    for (const TrackedPlayer& player : play.players) {
      const double gap = glm::distance(player.at(frame), Vec2(play.ball.at(frame))) / yard;
      if (player.team != 0 || !football::is_eligible(player.role) || gap >= least) continue;
      least = std::max(gap, 1.0);
      found = Throw{(player.at(frame).x - play.ball.at(play.start()).x) / yard,
                    nearest_defender(play, player.at(frame), frame),
                    play.label("PassResult") == "C" || play.frame_of("catch")};
      if (gap < 1) return found;
    }
  }
  return found;
}

/// Logistic regression by Newton's method, with a light ridge.
glm::dvec3 completion_odds(std::span<const Throw> throws) {
  glm::dvec3 weights{};
  for (int round = 0; round < 20; ++round) {
    glm::dvec3 slope = -weights;
    glm::dmat3 curvature(1);
    for (const Throw& pass : throws) {
      const glm::dvec3 inputs(1, pass.depth, std::min(pass.separation, football::fitted::ample_separation));
      const double chance = 1 / (1 + std::exp(-glm::dot(weights, inputs)));
      slope += ((pass.caught ? 1 : 0) - chance) * inputs;
      curvature += chance * (1 - chance) * glm::outerProduct(inputs, inputs);
    }
    weights += glm::inverse(curvature) * slope;
  }
  return weights;
}

/// From the passer to the nearest defender.
double pocket_at(const Tracking& play, std::size_t frame) {
  const auto passer = std::ranges::find(play.players, "QB", &TrackedPlayer::role);
  return passer != play.players.end() ? nearest_defender(play, passer->at(frame), frame) : INFINITY;
}

bool pressed(const Tracking& play, std::size_t until) {
  for (std::size_t frame = play.start() + 10; frame <= until; ++frame) {
    if (pocket_at(play, frame) < 2) return true;
  }
  return false;
}

}  // namespace

void fit_bodies(std::span<const Tracking> plays) {
  std::map<std::string, Efforts> by_role;
  for (const Tracking& play : plays) {
    for (const TrackedPlayer& player : play.players) {
      if (play.is_special() || player.role.empty() || player.role == "SPEC") continue;
      by_role[player.role].add(play, player);
      by_role["any"].add(play, player);
    }
  }
  std::cout
      << "| Position | Top speed | Acceleration | Grip | Stiffness |\n| --- | --- | --- | --- | --- |\n";
  for (const auto& [role, efforts] : by_role) {
    const double top = percentile(efforts.speeds, 90);
    const double acceleration = percentile(efforts.gains, 90);
    std::vector<double> stiffnesses;
    stiffnesses.reserve(efforts.turns.size());
    for (const auto& [straightness, speed] : efforts.turns)
      stiffnesses.push_back(std::log(speed / top) / std::log(straightness));
    std::cout << formatted("| {} | {:.1f} | {:.1f} | {:.1f} | {:.1f} |\n", role, top, acceleration,
                           percentile(efforts.losses, 90) / acceleration, percentile(stiffnesses, 10));
  }
}

void fit_tackles(std::span<const Tracking> plays) {
  constexpr double reach = 1.25 * yard;
  double gained = 0;
  double speeds = 0;
  double tries = 0;
  double stops = 0;
  for (const Tracking& play : plays) {
    const auto carried = first_of(play, {"pass_outcome_caught", "handoff"});
    const std::size_t end = football::whistle_frame(play);
    if (!carried || play.is_special() || end >= play.frames ||
        any_event(play, {"pass_outcome_incomplete", "qb_sack", "touchdown"}))
      continue;
    for (const TrackedPlayer& player : play.players) {
      std::size_t frame = *carried + 1;
      while (frame < end && glm::distance(player.at(frame), Vec2(play.ball.at(frame))) > reach) ++frame;
      if (frame >= end || (player.role != "DB" && player.role != "LB")) continue;
      ++tries;
      // A runner who goes on for longer has broken the tackle.
      if (play.time_of(end - frame) > 1.5) continue;
      ++stops;
      gained += play.ball.at(end).x - play.ball.at(frame).x;
      speeds += std::max(0.0, play.ball.at(frame + 1).x - play.ball.at(frame - 1).x) / 0.2;
    }
  }
  std::cout << formatted("\nOf {} tackles, {:.0f}% hold, and the runner goes on for {:.2f} s at his speed.\n",
                         tries, 100 * stops / tries, gained / speeds);
}

void fit_passing(std::string_view title, std::span<const Tracking> plays) {
  std::vector<Throw> throws;
  std::vector<double> times, pockets, separations, depths, after_catch;
  double dropbacks = 0;
  double pressures = 0;
  double sacks = 0;
  for (const Tracking& play : plays) {
    const auto thrown = first_of(play, {"pass_forward", "pass_shovel", "pass"});
    const bool sacked = play.label("PassResult") == "S" || any_event(play, {"qb_sack", "sack"});
    if (!thrown && !sacked) continue;
    ++dropbacks;
    sacks += sacked ? 1 : 0;
    pressures += sacked || pressed(play, *thrown) ? 1 : 0;
    if (const std::size_t frame = play.start() + 20; thrown.value_or(frame) >= frame)
      pockets.push_back(pocket_at(play, frame));
    if (!thrown) continue;
    times.push_back(play.time_of(*thrown - play.start()));
    const std::optional<Throw> pass = throw_in(play, *thrown);
    if (!pass) continue;
    throws.push_back(*pass);
    separations.push_back(pass->separation);
    depths.push_back(pass->depth);
    const Vec3 down = play.ball.at(std::min(football::whistle_frame(play), play.frames - 1));
    if (pass->caught) after_catch.push_back((down.x - play.ball.at(play.start()).x) / yard - pass->depth);
  }
  const glm::dvec3 odds = completion_odds(throws);
  const auto spread = [](const std::vector<double>& values, double low) {
    return formatted("{:.1f}, {:.1f}, {:.1f}", percentile(values, low), percentile(values, 50),
                     percentile(values, 90));
  };
  std::cout << formatted(
      "| {} | {} | {} | {} | {:.0f}% | {:.0f}% | {} | {} | {} | {:.2f} {:+.3f} depth {:+.2f} separation |\n",
      title, dropbacks, spread(times, 5), spread(pockets, 10), 100 * pressures / dropbacks,
      100 * sacks / std::max(pressures, 1.0), spread(depths, 10), spread(separations, 10),
      spread(after_catch, 10), odds[0], odds[1], odds[2]);
}

}  // namespace understudy::bench
