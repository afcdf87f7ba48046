#include "engine/play/check.hpp"

#include "engine/play/stage.hpp"
#include "engine/rules/target.hpp"
#include "engine/team/casting.hpp"
#include "engine/team/coordination.hpp"
#include "engine/team/script.hpp"

namespace understudy {
namespace {

using Names = Grammar::Names;
using State = TeamPlay::State;
using Task = TeamPlay::Task;

constexpr std::size_t most_of_a_kind = 100;
constexpr std::size_t most_tasks = 1000;

/// Checks each under its own name, which no other in `taken` may have.
template <class Named>
void check_each(const std::vector<Named>& items, std::string_view what, Names& taken, const auto& check) {
  if (items.size() > most_of_a_kind) throw Refusal(formatted("it has over {} {}s", most_of_a_kind, what));
  for (const Named& item : items) {
    at_place(formatted("{} '{}'", what, item.name), [&] {
      if (item.name.empty() || !taken.insert(item.name).second)
        throw Refusal("this name is taken; give it another");
      check(item);
    });
  }
}

class TeamPlayCheck {
 public:
  TeamPlayCheck(const Play& play, const TeamPlay& checked, const Names& given, const Names& events)
      : play_(play), grammar_(grammar_of(play)), checked_(checked), given_(given), events_(events) {
    targets_ = {std::string(Target::nearest_opponent)};
    if (game_named(play.game).info.has_ball)
      targets_.insert({std::string(Target::ball), std::string(Target::carrier)});
    for (const auto& [place, query] : grammar_.places) targets_.insert(place);
  }

  void check() {
    if (!checked_.formation.empty()) require_one_of("formation", checked_.formation, formations);
    check_each(checked_.roles, "role", targets_, [&](const TeamPlay::Role& role) { check_role(role); });
    Names taken = targets_;
    check_each(checked_.sub_teams, "sub-team", taken, [&](const TeamPlay::SubTeam& sub_team) {
      if (sub_team.roles.empty()) throw Refusal("it has no roles");
      for (const std::string& role : sub_team.roles) require_one_of("roles", role, names_of(checked_.roles));
    });
    if (checked_.states.empty()) throw Refusal("it has no states");
    taken = {std::string(TeamPlay::end)};
    check_each(checked_.states, "state", taken, [&](const State& state) { check_state(state); });
  }

 private:
  void check_role(const TeamPlay::Role& role) const {
    if (!role.side.empty())
      require_one_of("side", role.side, std::array<std::string_view, 2>{"left", "right"});
    std::vector<std::string> earlier = names_of(checked_.roles);
    earlier.resize(&role - checked_.roles.data());
    if (targets_.contains(Target::ball)) earlier.emplace_back(Target::ball);
    if (!role.nearest.empty()) require_one_of("nearest", role.nearest, earlier);
  }

  void check_state(const State& state) const {
    if (state.seconds) require_between("seconds", *state.seconds, 0, Play::most_seconds);
    Names busy;
    for (const Task& task : state.tasks) {
      at_place(task.title(), [&] {
        check_task(task);
        if (task.who.empty() && state.tasks.size() > 1)
          throw Refusal("it leaves nobody for the other tasks; give it 'for'");
        for (const std::string& role : roles_meant(checked_, task.who)) {
          if (!busy.insert(role).second)
            throw Refusal(formatted("the role '{}' already has a task in this state", role));
        }
      });
    }
    Names heard = events_;
    if (!state.tasks.empty()) heard.emplace(TeamPlay::done);
    if (state.seconds) heard.emplace(TeamPlay::time_up);
    std::vector<std::string> states = names_of(checked_.states);
    states.emplace_back(TeamPlay::end);
    for (const TeamPlay::Transition& transition : state.on) {
      at_place("on", [&] {
        require_one_of("event", transition.event, heard);
        require_one_of("to", transition.to, states);
      });
    }
  }

  void check_task(const Task& task) const {
    std::vector<std::string> doers = names_of(checked_.roles);
    std::ranges::copy(names_of(checked_.sub_teams), std::back_inserter(doers));
    if (!task.who.empty()) require_one_of("for", task.who, doers);
    if (task.steps.empty() == task.play.empty()) throw Refusal("give it either 'rules' or a 'play' to call");
    if (!task.play.empty()) {
      if (task.repeat)
        throw Refusal("'repeat' is for rules; to repeat a play, go back to this state on 'done'");
      return require_one_of("play", task.play, names_of(play_.team_plays));
    }
    const auto target = [&](const WrittenRule& rule, const std::string& name) {
      require_one_of("target", name, targets_);
      const bool mate = find_named(checked_.roles, name) != nullptr;
      if (mate ? grammar_.opponents_only.contains(rule.type) : grammar_.mates_only.contains(rule.type))
        throw Refusal(formatted("{} is {} team-mate", name, mate ? "a" : "no"));
    };
    RuleCheck{play_, grammar_, events_, target, true}.check(task.steps);
    for (const WrittenStep& step : task.steps) {
      const bool last = &step == &task.steps.back() && !task.repeat;
      for (const WrittenRule& rule : step) at_place(rule.type, [&] { check_in_task(rule, last); });
    }
  }

  void check_in_task(const WrittenRule& rule, bool last) const {
    if (rule.type == "track") throw Refusal("a team play names no coordinates");
    const WrittenStep alone{rule};
    if (const std::string* event = signal_in(alone); event != nullptr && given_.contains(*event))
      throw Refusal(formatted("'{}' is not the play's to announce; give the signal another name", *event));
    const auto until = rule.settings.find("until");
    if (until == rule.settings.end()) return;
    if (grammar_.conditions.contains(std::get<std::string>(until->second)))
      throw Refusal("'until' takes an event that is announced; for a condition, use await or a transition");
    if (!last && !rule.settings.contains("seconds"))
      throw Refusal("its 'until' might never come; add 'seconds', or use await, which times out");
  }

  const Play& play_;
  const Grammar& grammar_;
  const TeamPlay& checked_;
  const Names& given_;
  const Names& events_;
  Names targets_;
};

/// Walks all that the play may call, and counts the tasks on the way.
void check_calls(const Play& play, std::vector<std::string>& callers, std::size_t& tasks) {
  for (const State& state : find_named(play.team_plays, callers.back())->states) {
    for (const Task& task : state.tasks) {
      if (++tasks > most_tasks)
        throw Refusal(formatted("with the plays that it calls, it has over {} tasks", most_tasks));
      if (task.play.empty()) continue;
      const bool again = std::ranges::count(callers, task.play) > 0;
      callers.push_back(task.play);
      if (again) throw Refusal(formatted("plays call one another without end: {}", listed(callers)));
      check_calls(play, callers, tasks);
      callers.pop_back();
    }
  }
}

void check_cast(const Play& play, const TeamPlay& called, const Members& members, const World& world,
                const Cast& callers) {
  at_place(formatted("team play '{}'", called.name), [&] {
    const Cast cast = cast_for(called, members, world, callers);
    for (const TeamPlay::Role& role : called.roles) {
      const std::size_t found = cast.at(role.name).size();
      if (found >= role.count.value_or(0)) continue;
      throw Refusal(formatted(
          "the role '{}' cannot be filled: it takes {}{}, and of the {} it is given {} left for it",
          role.name, counted(*role.count, "player"), role.is.empty() ? "" : " of the kind " + one_of(role.is),
          members.size(), found == 0 ? "none is" : formatted("only {}", found)));
    }
    for (const State& state : called.states) {
      for (const Task& task : state.tasks) {
        if (!task.play.empty())
          check_cast(play, *find_named(play.team_plays, task.play), doers_of(called, task, cast, members),
                     world, cast);
      }
    }
  });
}

}  // namespace

void check_team_plays(const Play& play) {
  for (const std::string& call : play.calls) require_one_of("calls", call, names_of(play.team_plays));
  if (!play.caller.empty() && calls_of(play, 0).size() < 2)
    throw Refusal("'caller' needs two or more 'calls' to choose from");
  if (play.team_plays.empty()) return;
  const Game& game = game_named(play.game);
  Names given = endings_of(play);
  given.emplace(TeamPlay::timed_out);
  Names events = signals_of(play);
  events.insert(given.begin(), given.end());
  given.insert({std::string(TeamPlay::done), std::string(TeamPlay::time_up)});

  Names taken;
  check_each(play.team_plays, "team play", taken,
             [&](const TeamPlay& one) { TeamPlayCheck(play, one, given, events).check(); });
  for (const TeamPlay& one : play.team_plays) {
    at_place(formatted("team play '{}'", one.name), [&] {
      std::vector callers{one.name};
      std::size_t tasks = 0;
      check_calls(play, callers, tasks);
      for (const State& state : one.states)
        at_place(formatted("state '{}'", state.name), [&] { check_waits(play, one, state, given); });
    });
  }
  if (play.map.empty()) check_roles(play, play.placed_by_game() ? opening_of(game, {}, 1) : placed(play));
}

void check_roles(const Play& play, const World& world) {
  for (const int team : {0, 1}) {
    for (const std::string& call : calls_of(play, team))
      check_cast(play, *find_named(play.team_plays, call), members_of(world, team), world, {});
  }
}

}  // namespace understudy
