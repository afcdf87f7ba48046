#include "playbook/editing/team_plays.hpp"

#include "common/refusal.hpp"
#include "engine/play/check.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/target.hpp"
#include "engine/team/casting.hpp"
#include "engine/team/coordination.hpp"
#include "playbook/editing/instruct.hpp"

namespace understudy {
namespace {

using Task = TeamPlay::Task;

template <class Named>
std::string unused_name(const std::vector<Named>& items, std::string_view stem) {
  for (std::size_t number = items.size() + 1;; ++number) {
    std::string name = formatted("{} {}", stem, number);
    if (find_named(items, name) == nullptr) return name;
  }
}

void for_each_task(TeamPlay& team_play, const std::function<void(Task&)>& visit) {
  for (TeamPlay::State& state : team_play.states) std::ranges::for_each(state.tasks, visit);
}

void remove_tasks(TeamPlay& team_play, const std::function<bool(Task&)>& goes) {
  for (TeamPlay::State& state : team_play.states) {
    std::erase_if(state.tasks, goes);
    mend_transitions(state);
  }
}

void for_each_target(WrittenStep& step, const std::function<void(std::string&)>& visit) {
  for_each_rule(step, [&](WrittenRule& rule) { for_each_text(rule, Parameter::Kind::target, visit); });
}

}  // namespace

void add_team_play(Play& play, std::optional<PlayerId> player) {
  TeamPlay made{.name = unused_name(play.team_plays, "team play")};
  add_role(made);
  if (player) {
    made.team = play.players[*player].team;
    if (!play.players[*player].role.empty()) made.roles[0].is = {play.players[*player].role};
  }
  add_state(made);
  made.states[0].tasks = {new_task(made.roles[0].name)};
  play.team_plays.push_back(std::move(made));
}

void rename_team_play(Play& play, std::size_t index, const std::string& name) {
  const std::string old = std::exchange(play.team_plays[index].name, name);
  std::ranges::replace(play.calls, old, name);
  for (TeamPlay& other : play.team_plays) {
    for_each_task(other, [&](Task& task) { task.play = task.play == old ? name : task.play; });
  }
}

void remove_team_play(Play& play, std::size_t index) {
  const std::string name = play.team_plays[index].name;
  play.team_plays.erase(play.team_plays.begin() + static_cast<std::ptrdiff_t>(index));
  std::erase(play.calls, name);
  for (TeamPlay& other : play.team_plays)
    remove_tasks(other, [&](const Task& task) { return task.play == name; });
}

void add_role(TeamPlay& team_play) {
  team_play.roles.push_back({unused_name(team_play.roles, "role")});
}

void add_sub_team(TeamPlay& team_play) {
  team_play.sub_teams.push_back({unused_name(team_play.sub_teams, "group"), names_of(team_play.roles)});
}

void rename_doer(TeamPlay& team_play, std::string from, const std::string& to) {
  const auto change = [&, from = std::move(from)](std::string& name) { name = name == from ? to : name; };
  for (TeamPlay::Role& role : team_play.roles) {
    change(role.name);
    change(role.nearest);
  }
  for (TeamPlay::SubTeam& sub_team : team_play.sub_teams) {
    change(sub_team.name);
    std::ranges::for_each(sub_team.roles, change);
  }
  for_each_task(team_play, [&](Task& task) {
    change(task.who);
    for (WrittenStep& step : task.steps) for_each_target(step, change);
  });
}

void remove_doer(TeamPlay& team_play, std::string name) {
  for (std::vector gone{std::move(name)}; !gone.empty();) {
    const std::string doer = gone.back();
    gone.pop_back();
    std::erase_if(team_play.roles, [&](const TeamPlay::Role& role) { return role.name == doer; });
    std::erase_if(team_play.sub_teams,
                  [&](const TeamPlay::SubTeam& sub_team) { return sub_team.name == doer; });
    for (TeamPlay::Role& role : team_play.roles) role.nearest = role.nearest == doer ? "" : role.nearest;
    for (TeamPlay::SubTeam& sub_team : team_play.sub_teams) {
      if (std::erase(sub_team.roles, doer) > 0 && sub_team.roles.empty()) gone.push_back(sub_team.name);
    }
    remove_tasks(team_play, [&](Task& task) {
      std::erase_if(task.steps, [&](WrittenStep& step) {
        bool aimed_at_him = false;
        for_each_target(step,
                        [&](const std::string& target) { aimed_at_him = aimed_at_him || target == doer; });
        return aimed_at_him;
      });
      return task.who == doer || (task.steps.empty() && task.play.empty());
    });
  }
}

void add_state(TeamPlay& team_play) {
  const std::string name = unused_name(team_play.states, "state");
  if (!team_play.states.empty() && team_play.states.back().on.empty() &&
      !team_play.states.back().tasks.empty())
    team_play.states.back().on = {{std::string(TeamPlay::done), name}};
  team_play.states.push_back({name});
}

void rename_state(TeamPlay& team_play, std::size_t index, const std::string& name) {
  const std::string old = std::exchange(team_play.states[index].name, name);
  for (TeamPlay::State& state : team_play.states) {
    for (TeamPlay::Transition& transition : state.on)
      transition.to = transition.to == old ? name : transition.to;
  }
}

void remove_state(TeamPlay& team_play, std::size_t index) {
  rename_state(team_play, index, std::string(TeamPlay::end));
  team_play.states.erase(team_play.states.begin() + static_cast<std::ptrdiff_t>(index));
}

std::vector<std::string> free_doers(const TeamPlay& team_play, const TeamPlay::State& state,
                                    const Task* task) {
  std::vector<std::string> doers = names_of(team_play.roles);
  std::ranges::copy(names_of(team_play.sub_teams), std::back_inserter(doers));
  doers.emplace_back();
  for (const Task& other : state.tasks) {
    if (&other == task) continue;
    const std::vector<std::string> busy = roles_meant(team_play, other.who);
    std::erase_if(doers, [&](const std::string& doer) {
      const std::vector<std::string> roles = roles_meant(team_play, doer);
      return doer.empty() || other.who.empty() || std::ranges::find_first_of(roles, busy) != roles.end();
    });
  }
  return doers;
}

Task new_task(const std::string& who) {
  return {.who = who, .steps = {{new_rule(rule_type("wait"))}}};
}

void mend_transitions(TeamPlay::State& state) {
  std::erase_if(state.on, [&](const TeamPlay::Transition& transition) {
    return (transition.event == TeamPlay::done && state.tasks.empty()) ||
           (transition.event == TeamPlay::time_up && !state.seconds);
  });
}

std::vector<std::string> events_in_tasks(const Play& play) {
  Grammar::Names names = endings_of(play);
  names.merge(signals_of(play));
  names.emplace(TeamPlay::timed_out);
  return {names.begin(), names.end()};
}

std::vector<std::string> events_in(const Play& play, const TeamPlay::State& state) {
  std::vector<std::string> events = events_in_tasks(play);
  if (state.seconds) events.emplace(events.begin(), TeamPlay::time_up);
  if (!state.tasks.empty()) events.emplace(events.begin(), TeamPlay::done);
  return events;
}

std::vector<std::string> targets_in(const Play& play, const TeamPlay& team_play, const RuleType& type) {
  const Grammar& grammar = grammar_of(play);
  std::vector<std::string> targets;
  if (!grammar.opponents_only.contains(type.name)) targets = names_of(team_play.roles);
  if (grammar.mates_only.contains(type.name)) return targets;
  targets.emplace_back(Target::nearest_opponent);
  if (game_of(play).info.has_ball)
    targets.insert(targets.end(), {std::string(Target::ball), std::string(Target::carrier)});
  for (const auto& [place, query] : grammar.places) targets.push_back(place);
  return targets;
}

std::vector<const RuleType*> task_rules(const Play& play) {
  const std::vector<std::string>& offered = roster_of(play).rules;
  std::vector<const RuleType*> types = rule_types();
  std::erase_if(types, [&](const RuleType* type) {
    const bool forms_up = type->name == "formation" || type->name == "form_up";
    if (forms_up) return game_of(play).info.has_ball;
    if (type->name == "learned" || type->name == "motion") return true;
    return !(type->tasks_only && has_rule(play, *type)) && type->game != play.game && type->name != "wait" &&
           std::ranges::count(offered, type->name) == 0;
  });
  return types;
}

WrittenRule new_task_rule(const Play& play, const TeamPlay& team_play, const RuleType& type) {
  WrittenRule rule = new_rule(type);
  for (const Parameter& parameter : type.parameters) {
    if (!parameter.required) continue;
    Setting& setting = rule.settings[parameter.name];
    if (parameter.kind == Parameter::Kind::path) {
      setting = Polyline{turned_for(team_play.team, {8, 0})};
    } else if (parameter.kind == Parameter::Kind::target) {
      const std::vector<std::string> targets = targets_in(play, team_play, type);
      if (targets.empty()) throw Refusal(formatted("{} needs a team-mate; add a role first", type.name));
      setting = targets.front();
    } else {
      setting = parameter.kind == Parameter::Kind::signal ? "ready" : *grammar_of(play).events.begin();
    }
  }
  return rule;
}

}  // namespace understudy
