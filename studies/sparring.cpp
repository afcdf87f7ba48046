#include "studies/sparring.hpp"

#include <algorithm>

#include "datasets/refusal.hpp"
#include "sim/arena.hpp"
#include "sim/team/casting.hpp"
#include "studies/cloning.hpp"
#include "studies/drives.hpp"

namespace understudy {
namespace {

constexpr double bout_seconds = 60;

/// The policy drives the whole of team 0, through one mission on a new map.
MakeEnvironment missions(const Game& game) {
  const SetUpBout set_up = [&game](const Cloned<Rule>& rule, std::uint64_t seed) {
    World world = game.opening({}, lesson_seed(seed, 0));
    for (const PlayerId member : members_of(world, 0)) world.orders[member] = Orders::of(rule);
    return Bout{std::move(world), 0, Play::most_seconds};
  };
  return [&game, set_up] { return arena(game, game.rewards(0), set_up); };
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
  if (policy.schema() != game.schema())
    throw Refusal("the policy was not learned from " + std::string(game.name()));
  if (game.has_maps()) {
    if (pool != usual_pool(game, policy))
      throw Refusal(std::string(game.name()) + "'s opponents come with its maps; name none");
    return missions(game);
  }
  const auto* with_sides = dynamic_cast<const TeamGame*>(&game);
  if (with_sides == nullptr) return downs_against(policy, pool);
  std::vector<Side> sides(pool.size());
  std::ranges::transform(pool, sides.begin(),
                         [&](const std::string& name) { return side_named(*with_sides, name); });
  return sparring(*with_sides, side_of(*with_sides, policy).seat, sides);
}

std::vector<std::string> scripted_pool(const Game& game, const Policy& policy) {
  if (game.has_maps()) return {"generated maps"};
  return dynamic_cast<const TeamGame*>(&game) == nullptr ? scripts_against(policy) : game.teachers();
}

std::vector<std::string> usual_pool(const Game& game, const Policy& policy) {
  if (dynamic_cast<const TeamGame*>(&game) == nullptr) return scripted_pool(game, policy);
  const auto teacher = policy.labels().find("teacher");
  const bool scripted =
      teacher != policy.labels().end() && std::ranges::count(game.teachers(), teacher->second) > 0;
  return {scripted ? teacher->second : game.teachers().front()};
}

}  // namespace understudy
