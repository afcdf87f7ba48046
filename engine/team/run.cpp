#include "engine/team/run.hpp"

#include <algorithm>
#include <ranges>

#include "common/text.hpp"
#include "engine/controls.hpp"
#include "engine/team/coordination.hpp"

namespace understudy {
namespace {

using Stage = Run::Stage;
using Part = Orders::Part;

int team_of(const Run& run, const World& world) {
  return world.players[run.members.front()].team;
}

/// Since the state began.
std::size_t times_announced(const Run& run, const World& world, std::string_view event) {
  return std::ranges::count_if(world.events | std::views::drop(run.first_event), [&](const Event& one) {
    return one.name == event && one.reaches(team_of(run, world));
  });
}

bool holds(const Run& run, const Stage& stage, std::string_view name) {
  const auto& conditions = stage.game.info.grammar->conditions;
  const auto condition = conditions.find(name);
  if (condition == conditions.end()) return false;
  const std::optional<PlayerId> leader = run.leader(stage.game, stage.world);
  return leader && condition->second(stage.world, *leader);
}

void announce(const Run& run, World& world, std::string_view event, std::string detail) {
  world.events.push_back(
      {std::string(event), world.time, std::nullopt, team_of(run, world), std::move(detail)});
}

void begin_step(TaskRun& task, std::size_t step, const Stage& stage) {
  task.step = step == task.task->steps.size() && task.task->repeat ? 0 : step;
  task.step_began = stage.world.time;
  task.first_event = stage.world.events.size();
  task.ticket = ++stage.tickets;
}

/// A member who is driven by hand holds nobody up, unless the task is his alone.
bool members_are_done(const TaskRun& task, const World& world) {
  const auto part_of = [&](PlayerId member) { return world.orders[member].part; };
  const Part counted =
      std::ranges::count(task.members, Part::member, part_of) > 0 ? Part::member : Part::by_hand;
  return std::ranges::all_of(task.members, [&](PlayerId member) {
    const std::optional<Duty>& duty = world.orders[member].duty;
    return part_of(member) != counted || (duty && duty->ticket == task.ticket && duty->done);
  });
}

bool wait_is_over(const Run& run, TaskRun& task, const Stage& stage) {
  const std::string& event = *task.awaited();
  if (holds(run, stage, event)) return true;
  if (task.heard[event] < times_announced(run, stage.world, event)) {
    ++task.heard[event];
    return true;
  }
  const double timeout = timeout_of(task.task->steps[task.step]);
  if (stage.world.time - task.step_began < timeout) return false;
  announce(run, stage.world, TeamPlay::timed_out,
           formatted("{} waited {} s for '{}' in the state '{}' of '{}'", task.task->doers(), timeout, event,
                     run.state->name, run.play->name));
  return true;
}

/// A task that has nobody left still gives its signals, so that the others are not left waiting.
void move_on(const Run& run, TaskRun& task, const Stage& stage) {
  for (std::size_t left = task.task->steps.size(); left > 0 && !task.done(); --left) {
    if (const std::string* event = signal_in(task.task->steps[task.step])) {
      announce(run, stage.world, *event, task.task->doers());
    } else if (task.awaited() != nullptr ? !wait_is_over(run, task, stage)
                                         : !members_are_done(task, stage.world)) {
      return;
    }
    begin_step(task, task.step + 1, stage);
  }
}

void enter(Run& run, const TeamPlay::State* state, const Stage& stage) {
  run.state = state;
  run.over = state == nullptr;
  run.entered = stage.world.time;
  run.first_event = stage.world.events.size();
  run.tasks.clear();
  if (run.over) return;
  for (const TeamPlay::Task& task : state->tasks) {
    TaskRun& begun = run.tasks.emplace_back(TaskRun{&task});
    begin_step(begun, 0, stage);
    if (!task.play.empty()) begun.call.push_back({&stage.script.named(task.play)});
  }
}

void take_transition(Run& run, const Stage& stage) {
  const bool done = !run.tasks.empty() && std::ranges::all_of(run.tasks, &TaskRun::done);
  const bool time_up =
      stage.world.time - run.entered > run.state->seconds.value_or(INFINITY) - stage.game.tick_seconds() / 2;
  for (const auto& [event, to] : run.state->on) {
    const bool heard = (done && event == TeamPlay::done) || (time_up && event == TeamPlay::time_up) ||
                       holds(run, stage, event) || times_announced(run, stage.world, event) > 0;
    if (heard) return enter(run, find_named(run.play->states, to), stage);
  }
  if (done || time_up) enter(run, nullptr, stage);
}

void recast(Run& run, const World& world, const Members& present, const Cast& callers) {
  Cast before = callers;
  if (run.cast) before.insert(run.cast->begin(), run.cast->end());
  run.members = present;
  run.cast = std::make_shared<Cast>(cast_for(*run.play, present, world, before));
}

}  // namespace

bool TaskRun::done() const {
  return call.empty() ? step == task->steps.size() : call.front().over;
}

const std::string* TaskRun::awaited() const {
  return step < task->steps.size() ? awaited_in(task->steps[step]) : nullptr;
}

void Run::advance(const Stage& stage, const Members& present, const Cast& callers) {
  if (over) return;
  if (present != members || !cast) recast(*this, stage.world, present, callers);
  if (members.empty()) return enter(*this, nullptr, stage);
  if (state != nullptr) {
    take_transition(*this, stage);
  } else {
    if (!play->formation.empty())
      stage.world.manners[team_of(*this, stage.world)].formation = play->formation;
    enter(*this, play->states.data(), stage);
  }
  for (TaskRun& task : tasks) {
    task.members = doers_of(*play, *task.task, *cast, members);
    if (task.call.empty()) {
      move_on(*this, task, stage);
    } else {
      task.call.front().advance(stage, task.members, *cast);
    }
  }
}

void Run::list_duties(std::map<PlayerId, std::pair<const Run*, const TaskRun*>>& duties) const {
  for (const TaskRun& task : tasks) {
    if (!task.call.empty()) {
      task.call.front().list_duties(duties);
    } else if (!task.done()) {
      for (const PlayerId member : task.members) duties[member] = {this, &task};
    }
  }
}

std::optional<PlayerId> Run::leader(const Game& game, const World& world) const {
  if (cast && !play->roles.empty() && !cast->at(play->roles.front().name).empty())
    return cast->at(play->roles.front().name).front();
  const auto first =
      std::ranges::find_if(members, [&](PlayerId member) { return game.controls().drivable(world, member); });
  return first != members.end() ? std::optional(*first) : std::nullopt;
}

}  // namespace understudy
