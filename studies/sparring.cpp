#include "studies/sparring.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/arena.hpp"
#include "engine/controls.hpp"
#include "engine/drive_rules.hpp"
#include "engine/play/stage.hpp"
#include "engine/team/casting.hpp"
#include "studies/cloning.hpp"

namespace understudy {
namespace {

constexpr double bout_seconds = 60;

/// The policy drives the whole of team 0, through one mission on a new map or one spell against a script.
MakeEnvironment missions(const Game& game, const Schema& schema) {
  const SetUpBout set_up = [&game](const Cloned<Rule>& rule, std::uint64_t seed) {
    World world = opening_of(game, {}, lesson_seed(seed, 0));
    for (const PlayerId member : members_of(world, 0)) {
      if (game.controls().drivable(world, member)) world.orders[member] = Orders::of(rule);
    }
    return Bout{std::move(world), 0, game.info.has_outcomes ? Play::most_seconds : bout_seconds};
  };
  return [&game, set_up, schema] { return arena(game, game.rewards(0), set_up, false, schema); };
}

}  // namespace

MakeEnvironment sparring(const TeamGame& game, Seat seat, const std::vector<Side>& pool) {
  if (pool.empty()) throw Refusal("tuning needs an opponent");
  std::vector<Team> opponents(pool.size());
  std::ranges::transform(pool, opponents.begin(), [&](const Side& side) { return team_for(game, side); });
  const SetUpBout set_up = [&game, seat, opponents](const Cloned<Rule>& rule, std::uint64_t seed) {
    Random random(seed);
    const int team = static_cast<int>(random.below(2));
    const Team own = game.seated_team(rule, seat);
    const Team& other = opponents[random.below(opponents.size())];
    return Bout{game.line_up(team == 0 ? own : other, team == 0 ? other : own, lesson_seed(seed, 0)), team,
                bout_seconds};
  };
  return [&game, set_up] { return arena(game, game.rewards(0), set_up); };
}

MakeEnvironment sparring(const Game& game, const Policy& policy, const std::vector<std::string>& pool) {
  if (!game.senses(policy.schema()))
    throw Refusal("the policy was not learned from " + std::string(game.name()));
  if (game.info.drives != nullptr) return game.info.drives->downs_against(policy, pool);
  const auto* with_sides = dynamic_cast<const TeamGame*>(&game);
  if (with_sides == nullptr) {
    if (pool != usual_pool(game, policy))
      throw Refusal(formatted("{}'s opponents come with {}; name none", game.name(),
                              game.info.maps != nullptr ? "its maps" : "the game"));
    return missions(game, policy.schema());
  }
  std::vector<Side> sides(pool.size());
  std::ranges::transform(pool, sides.begin(),
                         [&](const std::string& name) { return side_named(*with_sides, name); });
  return sparring(*with_sides, side_of(*with_sides, policy).seat, sides);
}

std::vector<std::string> scripted_pool(const Game& game, const Policy& policy) {
  if (game.info.maps != nullptr) return {"generated maps"};
  return game.info.drives != nullptr ? game.info.drives->scripts_against(policy) : game.teachers();
}

std::vector<std::string> usual_pool(const Game& game, const Policy& policy) {
  if (dynamic_cast<const TeamGame*>(&game) == nullptr) return scripted_pool(game, policy);
  return {game.usual_teacher(policy.labels())};
}

}  // namespace understudy
