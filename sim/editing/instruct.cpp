#include "sim/editing/instruct.hpp"

#include <algorithm>
#include <format>

#include "datasets/refusal.hpp"
#include "sim/editing/course.hpp"
#include "sim/editing/past.hpp"
#include "sim/editing/segments.hpp"
#include "sim/editing/written.hpp"
#include "sim/rules/target.hpp"

namespace understudy {
namespace {

using Steps = std::vector<WrittenStep>;

const Grammar& grammar_of(const Play& play) {
  return *game_of(play).grammar();
}

std::string fault_in(const Grammar& grammar, const Steps& steps) {
  try {
    grammar.check(steps);
    return {};
  } catch (const Refusal& refusal) {
    const std::string_view text = refusal.what();
    return std::string(text.substr(text.find(": ") + 2));  // The step's number would only puzzle him here.
  }
}

/// His steps with the rule among them, and why that will not do, if it will not.
struct Placed {
  Steps steps;
  std::string fault;
};

/// `steps` are those still to be played.
Placed placed(const Grammar& grammar, const Steps& steps, const Slot& slot, const WrittenRule& rule) {
  const auto judged = [&](Steps made) {
    std::string fault = fault_in(grammar, made);
    return Placed{std::move(made), std::move(fault)};
  };
  const bool now = slot.tick > 0;
  Steps made = now || slot.order == Slot::Order::instead ? Steps{} : steps;
  const std::size_t index = !now && slot.order == Slot::Order::then ? made.size() : 0;
  made.insert(made.begin() + static_cast<std::ptrdiff_t>(index), WrittenStep{rule});
  Placed alone = judged(std::move(made));
  if (!rule_type(rule.type).adjusts || steps.empty() || (!now && slot.order != Slot::Order::then))
    return alone;

  made = steps;
  const std::size_t partner = now ? 0 : steps.size() - 1;
  made[partner].push_back(rule);
  Placed together = judged(std::move(made));
  return together.fault.empty() || !alone.fault.empty() ? together : alone;
}

}  // namespace

std::vector<const RuleType*> rules_on_offer(const Play& play) {
  std::vector<const RuleType*> types = rule_types();
  std::erase_if(types, [&](const RuleType* type) {
    return type->name == "track" || (!type->game.empty() && type->game != play.game);
  });
  return types;
}

WrittenRule new_rule(const RuleType& type) {
  constexpr double a_moment = 0.5;
  WrittenRule rule{type.name};
  if (pointed_parameter(type) == nullptr && find_named(type.parameters, "seconds") != nullptr) {
    rule.settings["seconds"] = a_moment;
  }
  return rule;
}

const Parameter* pointed_parameter(const RuleType& type) {
  const auto found = std::ranges::find_if(type.parameters, &Parameter::required);
  return found != type.parameters.end() ? &*found : nullptr;
}

std::string why_not(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type) {
  const Steps& all = rehearsal.play().players[slot.player].steps;
  const std::size_t done = slot.tick > 0 ? rehearsal.pose(slot.player, slot.tick).step : 0;
  const Steps steps(all.begin() + static_cast<std::ptrdiff_t>(done), all.end());
  return placed(grammar_of(rehearsal.play()), steps, slot, new_rule(type)).fault;
}

std::string why_not_at(const Play& play, PlayerId player, const RuleType& type, const std::string& target) {
  const std::optional<PlayerId> other = player_called(play, target);
  if (other == player) return "he cannot be his own target";
  if (other && play.players[*other].team == play.players[player].team &&
      grammar_of(play).opponents_only.contains(type.name)) {
    return std::format("{} is his team-mate; {} needs an opponent", target, type.name);
  }
  if (grammar_of(play).mates_only.contains(type.name) &&
      (!other || play.players[*other].team != play.players[player].team)) {
    return std::format("{} needs one of his team-mates", type.name);
  }
  return {};
}

std::vector<std::string> targets_for(const Play& play, PlayerId player, const RuleType& type) {
  std::vector<std::string> names{std::string(Target::ball), std::string(Target::carrier)};
  for (const Assignment& other : play.players) names.push_back(other.name);
  std::erase_if(names,
                [&](const std::string& name) { return !why_not_at(play, player, type, name).empty(); });
  return names;
}

Play with_rule(const Rehearsal& rehearsal, const Slot& slot, WrittenRule rule, const Polyline& stroke) {
  Play play = rehearsal.play();
  Steps& steps = play.players[slot.player].steps;
  Split split = slot.tick > 0 ? split_at(rehearsal, slot.player, slot.tick) : Split{.future = steps};
  if (!stroke.empty()) {
    const std::size_t index = slot.order == Slot::Order::then ? steps.size() : 0;
    const Vec2 origin = slot.tick > 0 ? rehearsal.pose(slot.player, slot.tick).position
                                      : courses_of(rehearsal, slot.player)[index].front();
    rule.settings["path"] = path_for(play, cleaned_from(origin, stroke));
  }
  Placed result = placed(grammar_of(play), split.future, slot, rule);
  if (!result.fault.empty())
    throw Refusal(std::format("{}: {}", play.players[slot.player].name, result.fault));
  split.future = std::move(result.steps);
  steps = split.joined();
  return play;
}

Play without_rule(Play play, PlayerId player, std::size_t step, std::size_t rule) {
  Steps& steps = play.players[player].steps;
  if (&leader_of(steps[step]) == &steps[step][rule]) {
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(step));
  } else {
    steps[step].erase(steps[step].begin() + static_cast<std::ptrdiff_t>(rule));
  }
  return play;
}

Play with_policy(Play play, std::span<const PlayerId> players, const std::filesystem::path& policy) {
  for (const PlayerId player : players) {
    Steps& steps = play.players[player].steps;
    WrittenRule learned{"learned", {{"policy", policy.string()}}};
    if (!steps.empty()) {
      const WrittenRule& last = leader_of(steps.back());
      if (last.type == "learned") learned.settings.insert(last.settings.begin(), last.settings.end());
      // It only plays once the coach asks for a least quality.
      if (last.settings.contains("target") && !rule_type(last.type).adjusts) {
        learned.settings["fallback"] = WrittenStep{last};
        learned.settings["min_quality"] = 0.0;
      }
    }
    const auto acts = [](const WrittenStep& step) {
      return leader_of(step).type != "wait" || leader_of(step).settings.empty();
    };
    steps.erase(std::ranges::find_if(steps, acts), steps.end());
    steps.push_back({std::move(learned)});
  }
  return play;
}

}  // namespace understudy
