#include "engine/tryout.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/team_game.hpp"

namespace understudy {

Tryout::Tryout(const Game& game, const std::string& scripts, int team, std::uint64_t seed)
    : game_(&game), world_(game.start(scripts, lesson_seed(seed, 0))) {
  const Controls& controls = game.controls();
  while (!controls.period(world_) && !controls.over(world_)) understudy::step(game, world_);
  period_ = controls.period(world_);
  std::vector<PlayerId> drivable;
  for (PlayerId player = 0; player < world_.players.size(); ++player) {
    if (controls.drivable_in(team, world_, player)) drivable.push_back(player);
  }
  if (drivable.empty()) throw Refusal(formatted("{} has no team {} to play in", game.name(), team));
  player_ = std::ranges::min(drivable, {}, [&](PlayerId player) {
    return glm::distance(world_.players[player].position, Vec2(world_.ball.position));
  });
}

double Tryout::step(const Action& action) {
  if (over()) throw Refusal("play is over; start again");
  must(action.check(situation()));
  const double before = standing();
  Intent intent = game_->intent_of(action, world_, player_);
  do {
    std::vector<Intent> intents = gather_intents(*game_, world_);
    intents[player_] = intent;
    apply_intents(*game_, world_, intents);
    intent.strike.reset();
  } while (!over() && !game_->decides(world_, player_));
  return standing() - before;
}

bool Tryout::over() const {
  return game_->controls().period(world_) != period_ || game_->controls().over(world_);
}

double Tryout::standing() const {
  const int team = world_.players[player_].team;
  if (const auto* scored = dynamic_cast<const TeamGame*>(game_)) return scored->lead(world_, team);
  const std::optional<Outcome> outcome = game_->outcome(world_);
  return !outcome ? 0 : team == 0 ? outcome->gained : -outcome->gained;
}

}  // namespace understudy
