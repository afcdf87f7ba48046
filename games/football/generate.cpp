#include "games/football/generate.hpp"

#include <algorithm>
#include <array>

#include "common/pairing.hpp"
#include "common/refusal.hpp"
#include "games/football/body.hpp"
#include "games/football/defences.hpp"
#include "games/football/lines.hpp"
#include "games/football/routes.hpp"
#include "games/football/written.hpp"

// Lengths here are yards from the ball: x is downfield and y is to the offence's left.
namespace understudy::football {
namespace {

using Path = std::vector<Vec2>;

constexpr double field_width = lines::far_sideline / metres_per_yard;
constexpr double between_hashes = 6.17;
constexpr double snap_seconds = 0.5;

WrittenRule route(Path path) {
  return {"route", {{"path", std::move(path)}}};
}

/// A back's, which gives the blocks time to form.
WrittenRule patient_route(Path path) {
  return {"route", {{"path", std::move(path)}, {"speed", 7.5}}};
}

class PlayMaker {
 public:
  PlayMaker(Random& random, const Call& call) : random_(random), run_(random.chance(call.run_share)) {
    play_.name = formatted("{} against {}", run_ ? "Run" : "Pass", call.coverage);
    play_.seconds = 6;
    play_.cues = {{"snap", snap_seconds}};
    play_.ball.at.x = call.spot.value_or(random.uniform(25, 70));
    play_.ball.at.y = field_width / 2 + random.uniform(-0.5, 0.5) * between_hashes;
    strong_ = random.chance(0.5) ? 1 : -1;
    add_line();
    add_receivers();
    add_backfield();
    add_defence(call.coverage);
    if (run_) assign_blocks();
    if (!run_) play_ = with_protection(std::move(play_), "man");
    for (Assignment& player : play_.players) give_build(player);
  }

  const Play& play() const { return play_; }

 private:
  void add(std::string name, std::string role, Vec2 at, std::vector<WrittenStep> steps = {}) {
    steps.insert(steps.begin(), WrittenStep{wait_for("snap")});
    play_.players.push_back(
        {.name = std::move(name), .role = std::move(role), .at = at, .steps = std::move(steps)});
  }

  void give_build(Assignment& player) {
    const Roster::Build typical = typical_build(player.role);
    player.forty = typical.forty + random_.uniform(-0.1, 0.2);
    player.weight = typical.weight * random_.uniform(0.93, 1.07);
    player.strength = typical.strength * random_.uniform(0.9, 1.1);
  }

  double to_sideline(double side) const { return side > 0 ? field_width - play_.ball.at.y : play_.ball.at.y; }

  /// A route from `at` that is drawn for the left side, turned to `side` and kept in bounds.
  WrittenRule route_from(Vec2 at, double side, Path path) const {
    for (Vec2& point : path) {
      point.x = std::min(point.x, lines::end / metres_per_yard - 2 - play_.ball.at.x - at.x);
      point.y = std::clamp(at.y + side * point.y, 1.5 - to_sideline(-1), to_sideline(1) - 1.5) - at.y;
    }
    return route(std::move(path));
  }

  void add_line() {
    for (double place = -2; const char* name : {"RT", "RG", "C", "LG", "LT"}) {
      add(name, "OL", {-0.7 - 0.25 * std::abs(place), 1.4 * place});
      ++place;
    }
  }

  void add_backfield() {
    const bool shotgun = random_.chance(0.6);
    const double side = random_.chance(0.5) ? 1 : -1;
    const Vec2 passer(shotgun ? -5 : -1.7, 0);
    const Vec2 back = shotgun ? Vec2(-5.5, -2.5 * side) : Vec2(-7, 0);
    if (run_) {
      const Vec2 mesh(-4.2, side);
      const Vec2 hole(0, side * random_.uniform(2, 8));
      play_.ball.carriers = {"QB", "RB"};
      add("QB", "QB", passer, {{route({mesh - Vec2(1, 0.5 * side) - passer, Vec2(-7, -3 * side) - passer})}});
      add("RB", "RB", back, {{patient_route({mesh - back, hole - back})}});
    } else {
      const Vec2 pocket{random_.uniform(-9, -8), random_.uniform(-1, 1)};
      random_.shuffle(std::span(receivers_));
      const WrittenRule reads = aimed(
          "throw", receivers_[0], {{"second", receivers_[1]}, {"third", receivers_[2]}, {"fourth", "RB"}});
      add("QB", "QB", passer, {{route({pocket - passer})}, {reads}});
      add("RB", "RB", back, {{route_from(back, -side, {{1, 6}, {6, 12}, {random_.uniform(7, 18), 16}})}});
    }
  }

  /// Two by two or three by one.
  void add_receivers() {
    const int on_strong_side = random_.chance(0.45) ? 3 : 2;
    for (const double side : {strong_, -strong_}) {
      const int count = side == strong_ ? on_strong_side : 4 - on_strong_side;
      const double widest = to_sideline(side) - random_.uniform(6, 13);
      for (int rank = 0; rank < count; ++rank) {
        const bool tight = side == strong_ && rank == count - 1 && random_.chance(0.6);
        const double width = tight ? 4.4 : std::lerp(widest, 4.0, static_cast<double>(rank) / count);
        add_receiver({rank == 0 ? -0.8 : -1.6, side * width}, tight);
      }
    }
  }

  void add_receiver(Vec2 at, bool tight) {
    receivers_.push_back(tight ? "TE" : formatted("WR{}", receivers_.size() + 1));
    add(receivers_.back(), tight ? "TE" : "WR", at);
    if (run_) return;
    const Scouting::Branch& branch = route_tree()[random_.below(route_tree().size())];
    const double depth = std::round(branch.depth * random_.uniform(0.8, 1.2));
    const PlayerId receiver = play_.players.size() - 1;
    play_ = with_branch(std::move(play_), receiver, branch.name, depth);
  }

  void add_defence(const std::string& coverage) {
    for (Assignment& defender : defence_for(play_, DefensiveCall::of(coverage))) {
      if (defender.role != "DL") defender.at.x += random_.uniform(-1, 1.5);
      defender.at.y += random_.uniform(-0.3, 0.3);
      play_.players.push_back(std::move(defender));
    }
  }

  /// On a run, everyone with nothing else to do takes the nearest defender.
  void assign_blocks() {
    std::vector<Assignment*> blockers;
    std::vector<const Assignment*> targets;
    for (Assignment& player : play_.players) {
      if (player.team == 0 && player.steps.size() == 1) blockers.push_back(&player);
      if (player.team == 1) targets.push_back(&player);
    }
    const auto pairs =
        best_pairing(blockers.size(), targets.size(), [&](std::size_t blocker, std::size_t target) {
          constexpr double linemen_first = 20;
          return glm::distance(blockers[blocker]->at, targets[target]->at) -
                 (targets[target]->role == "DL" ? linemen_first : 0);
        });
    for (std::size_t index = 0; Assignment* blocker : blockers) {
      const auto gap = [&](const Assignment* target) { return glm::distance(blocker->at, target->at); };
      const std::optional<std::size_t> paired = pairs[index++];
      const Assignment* target = paired ? targets[*paired] : std::ranges::min(targets, {}, gap);
      blocker->steps.push_back({aimed("block", target->name)});
    }
  }

  Random& random_;
  bool run_;
  double strong_ = 1;  ///< The side with more receivers, or with the tight end.
  std::vector<std::string> receivers_;
  Play play_;
};

}  // namespace

const std::vector<std::string>& teachers() {
  static const std::vector<std::string> names{"man", "zone"};
  return names;
}

Play generate_play(Random& random, std::string_view teacher) {
  if (std::ranges::count(teachers(), teacher) == 0) {
    throw Refusal(formatted("football has no teacher '{}'; choose {}", teacher, one_of(teachers())));
  }
  return generate_play(random, Call{.coverage = std::string(teacher)});
}

Play generate_play(Random& random, const Call& call) {
  return PlayMaker(random, call).play();
}

}  // namespace understudy::football
