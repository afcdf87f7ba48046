#include "studies/ghost.hpp"

#include <algorithm>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "engine/play/stage.hpp"
#include "games/football/generate.hpp"
#include "games/football/ghosts.hpp"
#include "games/football/tracked.hpp"

namespace understudy {
namespace {

using Catch::Approx;
using Phase = GhostOptions::Phase;

/// All stand still but a receiver and the corner 1 m beside him, who run at 5 m/s from the snap. The second
/// receiver has a linebacker 2 m away. The pass arrives after 2 s.
Tracking go_route() {
  Tracking play{
      .frames = 60,
      .events = {{2, "snap"}, {12, "pass_forward"}, {22, "pass_arrived"}, {22, "pass_outcome_caught"}}};
  const auto add = [&](int team, const char* role, Vec2 at, double speed = 0) {
    TrackedPlayer& player = play.players.emplace_back(
        TrackedPlayer{.role = role, .team = team, .id = std::to_string(play.players.size())});
    for (int frame = 0; frame < 60; ++frame)
      player.trail.add(frame, {Vec2(at + Vec2(speed * std::max(0, frame - 2) / 10, 0)), 0});
  };
  add(0, "WR", {40, 40}, 5);
  add(1, "DB", {40, 41}, 5);
  add(0, "WR", {40, 5});
  add(1, "LB", {42, 5});
  for (int lineman = 0; lineman < 18; ++lineman)
    add(lineman % 2, lineman % 2 == 0 ? "OL" : "DL", {40, 15 + lineman});
  for (std::size_t frame = 0; frame < 60; ++frame) {
    play.ball.add(frame, {frame < 22 ? Vec2(35, 25) : play.players[0].at(frame), 1});
  }
  return play;
}

/// Stands, and keeps the last world that he saw.
struct Watcher final : Rule {
  explicit Watcher(World& last) : seen(&last) {}

  std::string_view name() const override { return "watcher"; }
  std::unique_ptr<Rule> clone() const override { return std::make_unique<Watcher>(*this); }
  void steer(const Turn& turn, Intent& /*intent*/) override { *seen = turn.world; }

  World* seen;
};

TEST_CASE("ghosts together are measured until the pass arrives, beside the real coverage") {
  const GhostStudy study{
      .plays = {go_route()},
      .options = {.filter = {.roles = {"DB", "LB"}}, .phase = Phase::to_pass, .together = true}};
  const GhostErrors real = measure(study, {});
  CHECK(real.mean == 0);
  CHECK(real.coverage.separation == Approx(1.5));
  CHECK(real.coverage.target_separation == Approx(1));
  CHECK(real.coverage.uncovered == 0);

  // They were still at the snap, so the corner falls 0.5 m further behind on each of 20 frames.
  const GhostErrors still = measure(study, constant_velocity_ghost());
  CHECK(still.players == 2);
  CHECK(still.mean == Approx(5.25 / 2));
  CHECK(still.final == Approx(10.0 / 2));
  CHECK(still.coverage.target_separation == Approx(std::hypot(10, 1)));
  CHECK(still.coverage.uncovered == 1);
}

TEST_CASE("ghosts together see each other, and one alone sees the real players") {
  for (const bool together : {false, true}) {
    World seen;
    const GhostStudy study{.plays = {go_route()},
                           .options = {.filter = {.roles = {"DB", "LB"}}, .together = together}};
    measure(study, [&](const World&, PlayerId) { return std::make_unique<Watcher>(seen); });
    CHECK((seen.players[1].position == Vec2(40, 41)) == together);
  }
}

TEST_CASE("the ball does not show a ghost where the real carrier went") {
  World seen;
  GhostStudy study{.plays = {go_route()}, .options = {.filter = {.roles = {"WR"}}, .phase = Phase::carrying}};
  const GhostErrors stopped =
      measure(study, [&](const World&, PlayerId) { return std::make_unique<Watcher>(seen); });
  CHECK(stopped.players == 1);
  CHECK(stopped.final > 10);
  CHECK(Vec2(seen.ball.position) == seen.players[0].position);
  CHECK(measure(study, constant_velocity_ghost()).final == Approx(0).margin(1e-9));

  // From the snap, the receiver counts only until his catch, when he has run 10 m.
  study.options.phase = Phase::from_snap;
  CHECK(measure(study, constant_velocity_ghost()).final == Approx(10.0 / 2));
}

TEST_CASE("plays without the stretch are left out, each with its reason") {
  GhostStudy study{.plays = {go_route(), go_route(), go_route()}, .options = {.phase = Phase::to_pass}};
  study.plays[1].events.resize(2);
  study.plays[2].players.pop_back();
  LeftOut left_out;
  study.keep_usable(left_out);
  CHECK(study.plays.size() == 1);
  CHECK(left_out.by_reason.contains("no pass arrives"));
  CHECK(left_out.by_reason.contains("it does not have 22 players"));
}

TEST_CASE("tuned, each baseline follows its own kind of defence better than the other does") {
  for (const std::string teacher : {"man", "zone"}) {
    GhostStudy study{.options = {.filter = {.roles = {"DB", "LB"}}, .seconds = 2, .together = true}};
    for (Random random(3); study.plays.size() < 3;) {
      const Play play = football::generate_play(random, football::Call{.coverage = teacher, .run_share = 0});
      study.plays.push_back(football::track(stage(play), 3));
    }
    const auto tuned_error = [&](const Baseline& baseline) {
      const double error = measure(study, tuned(baseline, study).model()).mean;
      CHECK(error < measure(study, baseline.model()).mean);
      return error;
    };
    CAPTURE(teacher);
    CHECK((tuned_error(football::cover_baseline(true)) < tuned_error(football::zone_baseline(true))) ==
          (teacher == "man"));
  }
}

}  // namespace
}  // namespace understudy
