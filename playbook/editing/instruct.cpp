#include "playbook/editing/instruct.hpp"

#include <algorithm>
#include <ranges>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/target.hpp"
#include "playbook/editing/board.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/past.hpp"
#include "playbook/editing/segments.hpp"

namespace understudy {
namespace {

using Steps = std::vector<WrittenStep>;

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
  const auto alone = [&] {
    Steps made = now || slot.order == Slot::Order::instead ? Steps{} : steps;
    const bool first = slot.order == Slot::Order::first || rule.type == "motion";
    made.insert(first ? made.begin() : made.end(), WrittenStep{rule});
    return judged(std::move(made));
  };
  const auto together = [&] {
    Steps made = steps;
    (now ? made.front() : made.back()).push_back(rule);
    return judged(std::move(made));
  };
  if (steps.empty()) return alone();
  if (slot.order == Slot::Order::with) return together();
  const RuleType& type = rule_type(rule.type);
  if (!type.adjusts || type.needs_ball || (!now && slot.order != Slot::Order::then)) return alone();
  const Placed joined = together();
  return joined.fault.empty() || !alone().fault.empty() ? joined : alone();
}

/// In his last rule of the type, the first target that is not set.
struct Vacancy {
  std::size_t step = 0;
  std::size_t rule = 0;
  std::string parameter;
};

std::optional<Vacancy> vacancy_for(const Play& play, const Slot& slot, const RuleType& type) {
  const Steps& steps = play.players[slot.player].steps;
  if (slot.tick > 0 || steps.empty() || slot.order == Slot::Order::first ||
      slot.order == Slot::Order::instead)
    return std::nullopt;
  const auto rule = std::ranges::find(steps.back(), type.name, &WrittenRule::type);
  if (rule == steps.back().end()) return std::nullopt;
  for (const Parameter& parameter : type.parameters) {
    if (parameter.kind != Parameter::Kind::target || rule->settings.contains(parameter.name)) continue;
    return Vacancy{steps.size() - 1, static_cast<std::size_t>(rule - steps.back().begin()), parameter.name};
  }
  return std::nullopt;
}

}  // namespace

std::vector<const RuleType*> rules_on_offer(const Play& play) {
  const std::vector<std::string>& names = roster_of(play).rules;
  std::vector<const RuleType*> types(names.size());
  std::ranges::transform(names, types.begin(), [](const std::string& name) { return &rule_type(name); });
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
  if (takes_another_target(rehearsal.play(), slot, type)) return {};
  const Steps& all = rehearsal.play().players[slot.player].steps;
  const std::size_t done = slot.tick > 0 ? rehearsal.pose(slot.player, slot.tick).step : 0;
  const Steps steps(all.begin() + static_cast<std::ptrdiff_t>(done), all.end());
  return placed(grammar_of(rehearsal.play()), steps, slot, new_rule(type)).fault;
}

std::string why_not_at(const Play& play, PlayerId player, const RuleType& type, const std::string& target) {
  const std::optional<PlayerId> other = player_called(play, target);
  if (other == player) return "he cannot be his own target";
  if (other && play.players[*other].team == play.players[player].team && !play.players[*other].neutral &&
      grammar_of(play).opponents_only.contains(type.name)) {
    return formatted("{} is his team-mate; {} needs an opponent", target, type.name);
  }
  if (grammar_of(play).mates_only.contains(type.name) &&
      (!other || !play.players[*other].with(play.players[player]))) {
    return formatted("{} needs one of his team-mates", type.name);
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

Vec2 origin_of(const Rehearsal& rehearsal, const Slot& slot) {
  if (slot.tick > 0) return rehearsal.pose(slot.player, slot.tick).position;
  const std::vector<Polyline> courses = courses_of(rehearsal, slot.player);
  if (slot.order == Slot::Order::with && courses.size() > 1) return courses[courses.size() - 2].front();
  return (slot.order == Slot::Order::then ? courses.back() : courses.front()).front();
}

Play with_rule(const Rehearsal& rehearsal, const Slot& slot, WrittenRule rule, const Polyline& stroke) {
  Play play = rehearsal.play();
  Steps& steps = play.players[slot.player].steps;
  Split split = slot.tick > 0 ? split_at(rehearsal, slot.player, slot.tick) : Split{.future = steps};
  if (!stroke.empty()) {
    const Vec2 origin = rule.type == "motion" ? place_of(play, slot.player) : origin_of(rehearsal, slot);
    rule.settings["path"] = path_for(play, cleaned_from(origin, stroke));
    // The snap waits for him, so the play needs that much longer.
    constexpr double slow_jog = 3;
    if (rule.type == "motion")
      play.seconds = std::min(Play::most_seconds, play.seconds + std::ceil(length_of(stroke) / slow_jog));
  }
  Placed result = placed(grammar_of(play), split.future, slot, rule);
  if (!result.fault.empty()) throw Refusal(formatted("{}: {}", play.players[slot.player].name, result.fault));
  split.future = std::move(result.steps);
  steps = split.joined();
  return rule_type(rule.type).needs_ball ? with_ball_for(std::move(play), slot.player) : play;
}

bool takes_another_target(const Play& play, const Slot& slot, const RuleType& type) {
  return vacancy_for(play, slot, type).has_value();
}

Play with_target(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type,
                 const std::string& target) {
  Play play = rehearsal.play();
  Assignment& player = play.players[slot.player];
  if (const std::string reason = why_not_at(play, slot.player, type, target); !reason.empty()) {
    throw Refusal(formatted("{}: {}", player.name, reason));
  }
  const std::optional<Vacancy> vacancy = vacancy_for(play, slot, type);
  if (!vacancy) return with_rule(rehearsal, slot, {type.name, {{pointed_parameter(type)->name, target}}});
  WrittenRule& rule = player.steps[vacancy->step][vacancy->rule];
  for_each_text(rule, Parameter::Kind::target, [&](const std::string& name) {
    if (name == target)
      throw Refusal(formatted("{}: his {} already names {}", player.name, type.name, target));
  });
  rule.settings[vacancy->parameter] = target;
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
      const WrittenRule& rule = leader_of(step);
      return rule.type != "motion" && (rule.type != "wait" || rule.settings.empty());
    };
    WrittenStep step{std::move(learned)};
    for (const WrittenRule& rule : steps | std::views::join) {
      if (step.size() == 1 && rule_type(rule.type).needs_ball &&
          fault_in(grammar_of(play), {{step[0], rule}}).empty())
        step.push_back(rule);
    }
    steps.erase(std::ranges::find_if(steps, acts), steps.end());
    steps.push_back(std::move(step));
  }
  return play;
}

Play with_policy(const Rehearsal& rehearsal, std::size_t tick, std::span<const PlayerId> players,
                 const std::filesystem::path& policy) {
  Play play = rehearsal.play();
  if (tick == 0) return with_policy(std::move(play), players, policy);
  for (const PlayerId player : players) {
    play.players[player].steps =
        with_rule(rehearsal, {.player = player, .tick = tick}, {"learned", {{"policy", policy.string()}}})
            .players[player]
            .steps;
  }
  return play;
}

std::vector<WrittenRule> fallbacks_for(const Play& play, PlayerId player) {
  const Assignment& self = play.players[player];
  const Assignment& nearest = *std::ranges::min_element(play.players, {}, [&](const Assignment& other) {
    return std::pair(other.team == self.team, glm::distance(other.at, self.at));
  });
  const std::string target = nearest.team != self.team ? nearest.name : std::string(Target::ball);
  std::vector<WrittenRule> rules;
  for (const RuleType* type : rules_on_offer(play)) {
    const Parameter* pointed = pointed_parameter(*type);
    if (type->adjusts || type->needs_ball || pointed == nullptr || pointed->kind != Parameter::Kind::target)
      continue;
    rules.push_back({type->name, {{pointed->name, target}}});
  }
  return rules;
}

Play with_handoff(const Rehearsal& rehearsal, PlayerId player, bool takes_it) {
  Play play = rehearsal.play();
  std::vector<std::string>& carriers = play.ball.carriers;
  // The game's own choice of who takes the snap has to be written down, now that another follows him.
  for (std::size_t tick = 0; carriers.empty() && tick <= rehearsal.last_tick(); ++tick) {
    if (const auto holder = rehearsal.ball(tick).holder) carriers.push_back(play.players[*holder].name);
  }
  std::erase(carriers, play.players[player].name);
  if (takes_it) carriers.push_back(play.players[player].name);
  return play;
}

}  // namespace understudy
