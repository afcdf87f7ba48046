#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/artist.hpp"
#include "engine/engine.hpp"
#include "engine/rules/learned.hpp"

namespace understudy::test {
namespace {

TEST_CASE("a policy of the first release's sensors still plays its game") {
  // Any change to these schemas would shut stored policies out.
  const auto [name, checksum] =
      GENERATE(table<std::string, std::uint32_t>({{"football", 0xd1298fd8}, {"soccer-11", 0xdcfadba7}}));
  const Game& game = game_named(name);
  const Schema& schema = *game.earlier_schema();
  CHECK(schema.checksum() == checksum);
  World world = game.reset(1);
  Recording recording{schema, {}, {{"1"}}};
  Situation situation(schema);
  game.sense(world, 21, situation);
  for (int second = 0; second < 20; ++second)
    recording.episodes[0].samples.push_back({0.1 * second, situation.values(), {0, 2}});
  CHECK(glm::length(game.artist().glimpse(situation).players[0].position) -
            glm::length(world.players[21].position) <
        0.01);

  const Policy policy = must(Policy::learn(recording));
  CHECK(game_with(policy.schema()) == &game);
  check_policy_for(game, policy, "old.policy");
  world.orders[21] = Orders::of(std::make_unique<LearnedRule>(agent_driver(game, policy)));
  step_until(game, world, 1);
  CHECK(std::abs(world.players[21].velocity.y) > 1.9);
}

}  // namespace
}  // namespace understudy::test
