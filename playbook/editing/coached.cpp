
#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/play/written.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/library.hpp"
#include "playbook/editing/options.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

/// Plays the game's own controls, as a person would, to keep a player on a path.
struct Guide {
  Polyline path;  ///< A position for each tick.
  std::size_t from = 0;
  bool by_stick = true;  ///< Or else by pointing. Games differ in which gives the finer control.

  Input input(const Game& game, const World& world, PlayerId player) const {
    constexpr double look_ahead = 0.2;
    constexpr double catch_up = 0.5;
    const auto now = static_cast<std::size_t>(world.tick);
    const std::size_t soon =
        std::min<std::size_t>(now + std::lround(look_ahead / game.tick_seconds()), path.size() - 1);
    if (!by_stick) return {.destination = path[soon]};
    const Player& self = world.players[player];
    const Vec2 velocity =
        (path[soon] - path[soon - 1]) / game.tick_seconds() + (path[now] - self.position) / catch_up;
    return {.stick = no_longer_than(1, velocity / self.top_speed)};
  }
};

struct Showing {
  std::vector<Sample> samples;
  double miss = 0;
};

/// What the guide would do at each decision. Unless he `drives`, he only watches where the policy goes.
Showing show(const Play& play, LoadedFiles files, const Policy& policy, const Wish& wish, const Guide& guide,
             bool drives) {
  const Game& game = game_of(play);
  World world = stage(play, 1, {}, &files);
  Situation situation(policy.schema());
  Action action(game.schema());
  Showing showing;
  std::optional<Intent> held;
  // He decides no more often than the policy will, or it could not repeat what he does.
  const long pace = std::max(1L, std::lround(policy.step_seconds().value_or(0) / game.decision_seconds()));
  long chances = 0;
  for (std::size_t tick = 0; tick < wish.tick; ++tick) {
    std::vector<Intent> intents = gather_intents(game, world);
    if (tick >= guide.from && (!held || game.decides(world, wish.player)) && chances++ % pace == 0) {
      game.sense(world, wish.player, situation);
      game.controls().interpret(guide.input(game, world, wish.player), world, wish.player, action);
      showing.samples.push_back({.time = world.time,
                                 .situation = situation.values(),
                                 .action = action.values(),
                                 .correction = true});
      held = game.intent_of(action, world, wish.player);
    }
    if (drives && held) intents[wish.player] = *held;
    apply_intents(game, world, intents);
  }
  showing.miss = glm::distance(world.players[wish.player].position, wish.spot);
  return showing;
}

fs::path name_for_copy(const fs::path& original, const fs::path& folder) {
  const std::string stem = original.stem().string();
  return unused_file(fs::absolute(folder.empty() ? original.parent_path() : folder).lexically_normal(),
                     stem.substr(0, stem.rfind("-coached")) + "-coached", ".policy");
}

}  // namespace

Option coached(const Rehearsal& rehearsal, const Wish& wish, const fs::path& folder) {
  constexpr int most_rounds = 4;
  constexpr double close_enough = 0.2;
  Play play = rehearsal.play();
  const std::size_t step = rehearsal.pose(wish.player, wish.tick - 1).step;
  const std::string original =
      *setting_of<std::string>(leader_of(play.players[wish.player].steps[step]), "policy");
  const fs::path copy = name_for_copy(original, folder);
  for_each_rule(play, [&](WrittenRule& rule) {
    for_each_text(rule, Parameter::Kind::file, [&](std::string& name) {
      if (name == original) name = copy.generic_string();
    });
  });
  LoadedFiles files = rehearsal.files();
  const auto& shared = std::any_cast<const Policy&>(files.at(fs::path(original).lexically_normal()));
  Policy policy = must(Policy::from_bytes(shared.to_bytes()));
  files[copy] = policy;

  const std::size_t from = *rehearsal.start_of(wish.player, step);
  Guide guide{eased_path(rehearsal, wish, from), from};
  const Guide pointing{guide.path, from, false};
  if (show(play, files, policy, wish, pointing, true).miss <
      show(play, files, policy, wish, guide, true).miss)
    guide = pointing;

  // After the first showing he tries it himself, and is put right from wherever he strays to.
  for (int round = 0; round < most_rounds; ++round) {
    Showing showing = show(play, files, policy, wish, guide, round == 0);
    if (round > 0 && showing.miss < close_enough) break;
    const Policy::Spell spell = policy.begin_spell({{"teacher", "coach"}, {"play", play.name}});
    for (Sample& sample : showing.samples) must(policy.teach(spell, std::move(sample)));
  }
  Option option = option_of(std::string(Option::taught_policy),
                            formatted("Teach his policy, and save it as {}", copy.filename().string()),
                            std::move(play), files, wish);
  option.new_policy = copy;
  return option;
}

}  // namespace understudy
