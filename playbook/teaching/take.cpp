#include "playbook/teaching/take.hpp"

#include "engine/engine.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/segments.hpp"

namespace understudy {
namespace {

using Footsteps = std::span<const Take::Footstep>;

/// Adds the runs and pauses of a stretch in which he neither gets the ball nor plays it.
void add_moves(const Play& play, Footsteps stretch, bool last, std::vector<WrittenStep>& steps) {
  constexpr double standing = 0.4;
  constexpr double least_pause = 0.6;
  constexpr double least_run = 1;
  const double tick = game_of(play).tick_seconds();
  const Roster& roster = roster_of(play);
  const auto speed = [](const Take::Footstep& step) { return glm::length(step.velocity); };
  const auto stands = [&](const Take::Footstep& step) { return speed(step) < standing; };
  // Coming to rest after a kick is no run.
  if (!stands(stretch.front()) && !stretch.front().has_ball && stands(stretch.back()) &&
      std::ranges::is_sorted(stretch, std::greater(), speed))
    return;
  Polyline path;
  double fastest = 0;
  const auto end_run = [&](bool runs_on) {
    if (!path.empty() && length_of(path) > least_run) {
      const bool carries = stretch.front().has_ball && !roster.carry_rule.empty();
      WrittenRule run{carries ? roster.carry_rule : roster.run_rule,
                      {{"path", path_for(play, cleaned(path))}}};
      run.settings["speed"] = std::ceil(10 * fastest / game_of(play).unit()) / 10;
      const std::vector<Parameter>& parameters = rule_type(run.type).parameters;
      if (runs_on && find_named(parameters, "end") != nullptr) run.settings["end"] = "run";
      if (steps.empty() && find_named(parameters, "after") != nullptr) run.settings["after"] = 0.0;
      steps.push_back({std::move(run)});
    }
    path.clear();
    fastest = 0;
  };
  for (auto step = stretch.begin(); step != stretch.end();) {
    const auto moves = std::find_if_not(step, stretch.end(), stands);
    if (const double pause = tick * static_cast<double>(moves - step); pause >= least_pause) {
      end_run(false);
      if (moves != stretch.end()) steps.push_back({{"wait", {{"seconds", std::round(10 * pause) / 10}}}});
      step = moves;
      continue;
    }
    path.push_back(step->position);
    fastest = std::max(fastest, glm::length(step++->velocity));
  }
  // A route that a catch or the whistle cut short would have gone on.
  end_run(last && glm::length(stretch.back().velocity) > std::max(3.0, 0.6 * fastest));
}

World world_for(const Play& look, PlayerId player, std::uint64_t seed, LoadedFiles& files) {
  World world = stage(look, seed, {}, &files);
  world.orders[player].part = Orders::Part::by_hand;
  return world;
}

Cloned<Rule> started(const WrittenRule& rule, const Turn& turn) {
  LoadedFiles none;
  Workshop workshop{turn.game, {}, none};
  Cloned<Rule> made = std::move(make_step({rule}, workshop).front());
  made->start(turn);
  return made;
}

}  // namespace

void replay(const Take::Shown& take, const Play& look, std::uint64_t seed, LoadedFiles& files,
            const std::function<void(const World&, PlayerId)>& watch) {
  const Game& game = game_of(look);
  const PlayerId player = *player_called(look, take.look.players[take.player].name);
  World world = world_for(look, player, seed, files);
  const Turn turn{game, world, player};
  for (std::size_t tick = 0; tick + 1 < take.steps.size(); ++tick) {
    watch(world, player);
    std::vector<Intent> intents = gather_intents(game, world);
    intents[player] = {.placement = {{take.steps[tick + 1].position, take.steps[tick + 1].velocity}}};
    if (const auto& played = take.steps[tick].played) started(*played, turn)->steer(turn, intents[player]);
    apply_intents(game, world, intents);
  }
}

Take::Take(Play look, PlayerId player, LoadedFiles files, std::uint64_t seed)
    : game_(&game_of(look)), shown_{std::move(look), player, seed} {
  shown_.look.players[player].steps.clear();
  world_ = world_for(shown_.look, player, seed, files);
}

bool Take::over() const {
  // A quick throw to someone else leaves him time to show the rest of his job.
  constexpr double least_seconds = 4;
  const std::optional<Outcome> outcome = game_->outcome(world_);
  if (world_.time >= shown_.look.seconds) return true;
  return outcome ? outcome->player == shown_.player || world_.time >= least_seconds
                 : game_->controls().over(world_);
}

std::optional<PlayerId> Take::receiver(const Input& input) const {
  const Player& self = world_.players[shown_.player];
  const Vec2 way = direction_of(input.destination ? *input.destination - self.position : input.stick);
  std::optional<PlayerId> best;
  double least = INFINITY;
  for (PlayerId id = 0; id < world_.players.size(); ++id) {
    const Assignment& mate = shown_.look.players[id];
    if (id == shown_.player || !mate.with(shown_.look.players[shown_.player]) || mate.role == "OL") continue;
    const Vec2 offset = world_.players[id].position - self.position;
    const double miss = input.aim ? glm::distance(world_.players[id].position, *input.aim)
                                  : glm::length(offset) / 200 -
                                        glm::dot(direction_of(offset), way != Vec2{} ? way : self.heading);
    if (miss < least) best = id;
    least = std::min(least, miss);
  }
  return best;
}

void Take::press(std::size_t button, const Input& input) {
  WrittenRule rule = roster_of(shown_.look).buttons.at(button);
  if (find_named(rule_type(rule.type).parameters, "target") != nullptr) {
    const std::optional<PlayerId> mate = receiver(input);
    if (!mate) return;
    rule.settings["target"] = world_.players[*mate].name;
  }
  rule_ = started(rule, {*game_, world_, shown_.player});
  playing_ = std::move(rule);
  pressed_at_ = world_.time;
}

void Take::tick(const Input& input) {
  // A press that comes just before the ball does plays it first time.
  constexpr double patience = 1;
  const PlayerId player = shown_.player;
  if (!std::exchange(was_down_, input.button.has_value()) && input.button) press(*input.button, input);
  std::vector<Intent> intents = gather_intents(*game_, world_);
  Action action(game_->schema());
  game_->controls().interpret({input.stick, input.destination}, world_, player, action);
  Intent& intent = intents[player] = game_->intent_of(action, world_, player);
  const Turn turn{*game_, world_, player};
  const bool has_ball = world_.ball.holder == player;
  if (playing_) rule_->steer(turn, intent);
  const Player& self = world_.players[player];
  Footstep& step = shown_.steps.emplace_back(Footstep{self.position, self.velocity, has_ball});
  apply_intents(*game_, world_, intents);
  if (playing_ && intent.strike && rule_->finished(turn)) step.played = std::exchange(playing_, std::nullopt);
  if (!has_ball && world_.time > pressed_at_ + patience) playing_.reset();
}

std::vector<WrittenStep> steps_shown(const Take::Shown& shown) {
  const Play& play = shown.look;
  std::vector<WrittenStep> steps;
  // Where there is no rule for running with the ball, a catch ends his job and a snap is part of his drop.
  const bool carries = !roster_of(play).carry_rule.empty();
  const double tick = game_of(play).tick_seconds();
  for (Footsteps rest = shown.steps; !rest.empty();) {
    const bool had_it = rest.front().has_ball;
    const auto end = std::ranges::find_if(rest, [&](const Take::Footstep& step) {
      const bool caught =
          step.has_ball && !had_it && (carries || step.position.x > play.ball.at.x * game_of(play).unit());
      return step.played || caught || (carries && step.has_ball != had_it);
    });
    const bool played = end != rest.end() && end->played;
    const Footsteps stretch = rest.first(std::min<std::size_t>(end - rest.begin() + 1, rest.size()));
    add_moves(play, stretch, !played && !carries, steps);
    if (played) {
      WrittenRule rule = *end->played;
      const auto moving = std::ranges::find_if(stretch | std::views::reverse, [](const Take::Footstep& step) {
        return glm::length(step.velocity) > 0.4;
      });
      const double stood = std::round(10 * tick * static_cast<double>(stretch.end() - moving.base())) / 10;
      if (rule.settings.contains("after")) rule.settings["after"] = stood;
      if (had_it && find_named(rule_type(rule.type).parameters, "touch") != nullptr)
        rule.settings["touch"] = std::round(10 * tick * static_cast<double>(stretch.size())) / 10;
      steps.push_back({std::move(rule)});
    }
    if (!carries && (!played || game_of(play).info.has_outcomes)) break;
    rest = rest.subspan(played ? stretch.size() : end - rest.begin());
  }
  return steps;
}

}  // namespace understudy
