#include <catch2/catch_test_macros.hpp>

#include "common/refusal.hpp"
#include "datasets/match_files.hpp"
#include "engine/footage.hpp"
#include "games/eleven/samples.hpp"
#include "games/eleven/sensors.hpp"
#include "sdk/performer.hpp"
#include "studies/footwork.hpp"
#include "studies/ghost.hpp"
#include "studies/motion_training.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using animation::Motion;

TEST_CASE("figures keep to real paths and plant their feet, by formula and by a briefly trained network") {
  const auto match = std::make_shared<const Tracking>(
      read_match(test::shared_data("soccer/last-row/Real_vs_Barcelona_Calma.csv")));
  const MotionTraining training = train_motion({test::shared_data("mocap")}, 2, 1);
  CHECK(training.motion.kicks.size() == 3);
  const std::string bytes = training.motion.to_bytes();
  CHECK_FALSE(Motion::from_bytes(bytes.substr(0, bytes.size() - 1)));
  for (const Motion& motion : {Motion(), must(Motion::from_bytes(bytes))}) {
    const Footwork footwork = footwork_of(match, std::make_shared<Motion>(motion));
    CHECK(footwork.off_path.value() < 0.15);
    CHECK(footwork.slide.value() < 0.6);
    CHECK(footwork.slide.count > 0.3 * footwork.off_path.count);
    CHECK(footwork.blow_ups == 0);
  }
}

TEST_CASE("a soccer ghost sees nothing of the real player after it takes over") {
  Tracking match = read_match(test::shared_data("soccer/metrica-epts"));
  const Policy policy = must(Policy::learn(
      {eleven::schema(), {}, eleven::episodes_of(match, eleven::Pick({"DF"}, {Condition("minute<1")}))}));
  constexpr PlayerId ghost = 3;
  const auto path_in = [&](const Tracking& real) {
    const Tracking other = Footage::of(real).what_if(65, 5, {ghost}, Performer(policy));
    CHECK(glm::distance(other.players[5].trail.spells.at(0).at(1700),
                        real.players[5].trail.spell_at(1700)->at(1700)) < 1e-6);
    return other.players[ghost].trail.spells.at(0).path;
  };
  const std::vector<Vec3> path = path_in(match);
  CHECK(glm::distance(path.back(), match.players[ghost].trail.spell_at(1750)->at(1750)) > 0.05);
  Spell& spell = match.players[ghost].trail.spells.back();
  for (std::size_t frame = match.frames_in(65) + 1; frame < spell.end(); ++frame)
    spell.path[frame - spell.first].y += 1;
  CHECK(path_in(match) == path);
}

TEST_CASE("footage of any game follows its players, and plays on from any moment") {
  for (const Game* game : games()) {
    CAPTURE(game->name());
    const Footage footage = Footage::of(*game, game->reset(1), 3, "");
    const std::size_t frame = footage.match->frames_in(2);
    const World world = footage.world_at(*footage.match, frame, 1);
    for (PlayerId id = 0; id < world.players.size(); ++id)
      CHECK(Vec2(footage.match->players[id].trail.spell_at(frame)->at(frame)) == world.players[id].position);
    CHECK(footage.props.size() == game->artist().props(game->reset(1)).size());
    CHECK(footwork_of(footage.match, std::make_shared<Motion>()).blow_ups == 0);
  }
  for (const char* name : {"football", "soccer", "soccer-11", "squad"})
    CHECK_FALSE(game_named(name).artist().props(game_named(name).reset(1)).empty());
}

}  // namespace
}  // namespace understudy
