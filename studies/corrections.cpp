#include "studies/corrections.hpp"

#include <array>
#include <ctime>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/instruct.hpp"
#include "playbook/editing/options.hpp"

namespace understudy {
namespace {

struct Change {
  std::string_view rule;
  std::string parameter;
  double low = 0;
  double high = 0;
};

/// The ranges are those of the Interactive Football Playbook's sliders, where it has one.
const std::array<Change, 8> changes{{{"route", "speed", 3, 8},
                                     {"cover", "distance", 0.5, 3},
                                     {"leverage", "distance", 0, 3},
                                     {"avoid", "distance", 1, 4},
                                     {"wait", "seconds", 0, 2},
                                     {"block", "seconds", 0.5, 3},
                                     {"zone", "cushion", 0, 5},
                                     {"zone", "speed", 3, 8}}};

template <class Items>
auto& any_of(Items& items, Random& random) {
  return items[random.below(items.size())];
}

/// Few plays have leverage or avoid rules, so a man in coverage is given the one and a route runner the
/// other.
void equip(const Change& change, Play& play, PlayerId player) {
  for (WrittenStep& step : play.players[player].steps) {
    if (step.size() > 1) continue;
    if (change.rule == "leverage" && step[0].type == "cover") {
      step.push_back({"leverage", {{"target", step[0].settings.at("target")}}});
    } else if (change.rule == "avoid" && step[0].type == "route") {
      step.push_back({"avoid", {{"target", fallbacks_for(play, player).front().settings.at("target")}}});
    }
  }
}

/// False if the rule that the dice picked is not of this type.
bool make(const Change& change, Assignment& player, Random& random) {
  if (player.steps.empty()) return false;
  WrittenStep& step = any_of(player.steps, random);
  WrittenRule& rule = any_of(step, random);
  if (rule.type != change.rule) return false;
  // Cutting short a last step would take a rule away, more than change it.
  if (change.parameter == "seconds" && &step == &player.steps.back()) return false;
  rule.settings[change.parameter] = random.uniform(change.low, change.high);
  if (rule.type == "leverage") rule.settings["side"] = random.chance(0.5) ? "inside" : "outside";
  return true;
}

CorrectionTrial judged(const Change& change, const Rehearsal& rehearsal, const Wish& wish) {
  const std::clock_t began = std::clock();
  const Advice advice = advise(rehearsal, wish);
  CorrectionTrial trial{
      std::string(change.rule) + " " + (change.parameter == "seconds" ? "time" : change.parameter), INFINITY,
      INFINITY, static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC};
  for (const Option& option : advice.options) {
    // By a run of its own, and against the spot that was asked for.
    const Vec2 end = path_under(option.play, {}, wish).back();
    const double miss = glm::distance(end, wish.spot) / rehearsal.game().unit();
    if (option.kind != Option::eased_track) trial.miss = std::min(trial.miss, miss);
    if (option.kind == trial.changed) trial.own_kind_miss = miss;
  }
  return trial;
}

}  // namespace

std::vector<CorrectionTrial> correction_trials(std::span<const Play> plays, std::size_t count,
                                               std::uint64_t seed) {
  constexpr int most_draws = 20'000;
  Random random(seed);
  std::vector<CorrectionTrial> trials;
  for (int draws = 0; trials.size() < count; ++draws) {
    const Change& change = changes[trials.size() % changes.size()];
    if (draws > most_draws)
      throw Refusal(formatted("no {} {} in these plays makes a difference", change.rule, change.parameter));
    Play play = any_of(plays, random);
    Wish wish{random.below(play.players.size())};
    equip(change, play, wish.player);
    Play changed = play;
    if (!make(change, changed.players[wish.player], random)) continue;
    const Rehearsal rehearsal(std::move(play));
    wish.tick = rehearsal.tick_at(random.uniform(1, 3.5));
    wish.spot = path_under(changed, {}, wish).back();
    const double moved = glm::distance(wish.spot, rehearsal.pose(wish.player, wish.tick).position);
    if (moved < rehearsal.game().unit() / 2) continue;
    trials.push_back(judged(change, rehearsal, wish));
    draws = 0;
  }
  return trials;
}

}  // namespace understudy
