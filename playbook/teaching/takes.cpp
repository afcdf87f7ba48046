#include "playbook/teaching/takes.hpp"

#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/play/written.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"

namespace understudy {
namespace {

double knob(const char* name, double usual) {
  return std::getenv(name) ? std::atof(std::getenv(name)) : usual;
}

void shift_opponents(Play& play, PlayerId player, double most, Random& random) {
  const int team = play.players[player].team;
  for (Assignment& other : play.players) {
    if (other.team == team || other.role == "OL" || other.role == "DL" || other.role == "QB") continue;
    Vec2 shift = most * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
    // Nobody crosses a line of scrimmage.
    if (roster_of(play).lines_up_on_ball() && (other.at.x + shift.x) * other.at.x < 1) shift.x = 0;
    other.at = rounded(other.at + shift);
  }
}

/// He keeps to the take's path, and everyone else plays.
Episode episode_of(const Take::Shown& take, LoadedFiles& files) {
  const Game& game = game_of(take.look);
  const bool moves = game.schema().mover() != nullptr;
  const std::size_t stride = game.info.ticks_per_decision * (moves ? 2 : 1);
  World world = world_for(take, files);
  Episode episode{.labels = {{"player", take.look.players[take.player].name},
                             {"role", take.look.players[take.player].role}},
                  .ending = Ending::truncated};
  for (std::size_t tick = 0; tick + stride < take.steps.size(); ++tick) {
    const Take::Footstep& now = take.steps[tick];
    Action action(game.schema());
    action.assign(now.action);
    if (tick % stride == 0) {
      const Vec2 push = (take.steps[tick + stride].velocity - now.velocity) /
                        (static_cast<double>(stride) * game.tick_seconds());
      if (moves) game.fill_action({.acceleration = push}, world, take.player, action);
      episode.samples.push_back(
          {world.time, game.situation_of(world, take.player).values(), action.values()});
    }
    std::vector<Intent> intents = gather_intents(game, world);
    intents[take.player] = {.placement = {{take.steps[tick + 1].position, take.steps[tick + 1].velocity}}};
    if (!moves) intents[take.player] = game.intent_of(action, world, take.player);
    if (now.played) {
      Workshop workshop{game, {}, files};
      RuleStep rules = make_step({*now.played}, workshop);
      rules[0]->start({game, world, take.player});
      rules[0]->steer({game, world, take.player}, intents[take.player]);
    }
    apply_intents(game, world, intents);
  }
  return episode;
}

}  // namespace

Play look_for(const Play& play, PlayerId player, std::size_t take) {
  if (take == 0) return play;
  const Scouting* calls = game_of(play).info.scouting;
  if (calls != nullptr && play.players[player].team == 0 && play.ball.track.empty()) {
    // The list runs from man to zone, so its two halves alternate.
    const std::size_t men = calls->coverages.size() / 2;
    const std::size_t turn = (take - 1) / 2;
    const std::size_t coverage =
        take % 2 == 1 ? men - 1 - turn % men : men + turn % (calls->coverages.size() - men);
    return calls->against_call(play, call_with(play, calls->coverages[coverage]));
  }
  Play look = play;
  Random random(take);
  shift_opponents(look, player, 3, random);
  return look;
}

Policy learn_from_takes(std::span<const Take::Shown> takes, LoadedFiles files, const Policy* earlier,
                        const Effort& effort) {
  const Game& game = game_of(takes[0].look);
  Recording recording = earlier != nullptr ? earlier->teaching()
                                           : Recording{game.schema(),
                                                       {{"game", std::string(game.name())},
                                                        {"teacher", std::string(person_teacher)},
                                                        {"taught_by", "takes"}}};
  const int replays = game.schema().mover() != nullptr ? knob("REPLAYS", 12) : 1;
  for (const Take::Shown& take : takes) {
    Random random(recording.episodes.size());
    for (int replay = 0; replay < replays; ++replay) {
      Take::Shown again = take;
      if (replay > 0) {
        again.seed = random.next();
        shift_opponents(again.look, take.player, knob("SHIFT", 1.5), random);
      }
      Episode episode = episode_of(again, files);
      episode.id = std::to_string(recording.episodes.size() + 1);
      episode.recording = "takes";
      if (!episode.samples.empty()) recording.episodes.push_back(std::move(episode));
    }
  }
  return must(Policy::learn(std::move(recording), {.rollouts = static_cast<float>(knob("ROLL", 1))}, effort));
}

std::vector<WrittenStep> steps_learned(std::span<const Take::Shown> takes,
                                       const std::filesystem::path& policy) {
  const Take::Shown& last = takes.back();
  WrittenRule learned{"learned", {{"policy", policy.generic_string()}}};
  if (game_of(last.look).schema().mover() == nullptr) return {{learned}};
  // A passer reads those whom he threw to, the latest first.
  std::optional<WrittenRule> thrown;
  for (const Take::Shown& take : takes | std::views::reverse) {
    const auto step =
        std::ranges::find_if(take.steps, [](const Take::Footstep& each) { return each.played.has_value(); });
    if (step == take.steps.end() || !rule_type(step->played->type).adjusts) continue;
    const double time =
        std::round(10 * game_of(take.look).tick_seconds() * static_cast<double>(step - take.steps.begin())) /
        10;
    if (!thrown) thrown = {step->played->type, {{"after", time}}};
    thrown->settings["after"] = std::min(time, std::get<double>(thrown->settings["after"]));
    const Setting& target = step->played->settings.at("target");
    for (const Parameter& read : rule_type(thrown->type).parameters) {
      if (read.kind == Parameter::Kind::target &&
          thrown->settings.try_emplace(read.name, target).first->second == target)
        break;
    }
  }
  if (thrown) return {{learned, *thrown}};
  if (roster_of(last.look).carry_rule.empty()) {
    if (last.look.players[last.player].team == 0 && !last.steps[last.steps.size() / 10].has_ball)
      learned.settings["until"] = "catch";
    return {{learned}};
  }
  std::vector<WrittenStep> steps = steps_shown(last);
  const auto on_the_ball = [](const WrittenStep& step) { return rule_type(step[0].type).needs_ball; };
  if (last.steps.front().has_ball) {
    steps.erase(std::find_if(steps.rbegin(), steps.rend(), on_the_ball).base(), steps.end());
    steps.push_back({learned});
    return steps;
  }
  learned.settings["until"] = "has_ball";
  steps.erase(steps.begin(), std::ranges::find_if(steps, on_the_ball));
  steps.insert(steps.begin(), {learned});
  return steps;
}

const Policy* policy_from_takes(const Play& play, PlayerId player, const LoadedFiles& files) {
  for (const WrittenRule& rule : play.players[player].steps | std::views::join) {
    const auto* name = setting_of<std::string>(rule, "policy");
    const auto found =
        name != nullptr ? files.find(std::filesystem::path(*name).lexically_normal()) : files.end();
    const auto* policy = found != files.end() ? std::any_cast<Policy>(&found->second) : nullptr;
    if (policy != nullptr && label_in(policy->labels(), "taught_by") == "takes") return policy;
  }
  return nullptr;
}

}  // namespace understudy
