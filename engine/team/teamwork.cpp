#include "engine/team/teamwork.hpp"

#include "common/refusal.hpp"
#include "engine/team/calling.hpp"

namespace understudy {

void Teamwork::install(std::shared_ptr<const Script> script, World& world) {
  for (Orders& orders : world.orders) orders.part = Orders::Part::member;
  world.director = std::make_unique<Teamwork>(std::move(script));
}

Teamwork* Teamwork::of(World& world) {
  return world.director ? dynamic_cast<Teamwork*>(&*world.director) : nullptr;
}

const Teamwork* Teamwork::of(const World& world) {
  return world.director ? dynamic_cast<const Teamwork*>(&*world.director) : nullptr;
}

Teamwork::Teamwork(std::shared_ptr<const Script> script)
    : script_(std::move(script)), caller_(script_->caller()) {
  for (const int team : {0, 1}) {
    if (const std::vector<std::string> calls = calls_of(script_->play(), team); !calls.empty())
      call(calls.front());
  }
}

void Teamwork::call(const std::string& name) {
  std::vector<std::string> calls = calls_of(script_->play(), 0);
  std::ranges::copy(calls_of(script_->play(), 1), std::back_inserter(calls));
  require_one_of("call", name, calls);
  const TeamPlay& play = script_->named(name);
  runs_[play.team] = {&play};
}

void Teamwork::direct(const Game& game, World& world) {
  if (caller_ && time_to_call(game, world)) ask_caller(game, world);
  for (const int team : {0, 1}) {
    const Members present = members_of(world, team);
    const auto apart = [&](PlayerId member) { return world.orders[member].part == Orders::Part::apart; };
    if (running(team) != nullptr && !std::ranges::all_of(present, apart))
      runs_[team].advance({*script_, game, world, tickets_}, present, {});
  }
  give_duties(world);
}

/// A call stands once it is made twice running, so that a wavering caller does not keep restarting the team.
void Teamwork::ask_caller(const Game& game, const World& world) {
  const std::optional<Sample> sample = call_sample(game, world, caller_->schema());
  if (!sample) return;
  Situation situation(caller_->schema());
  situation.assign(sample->situation);
  const Decision& decision = caller_->decide(situation);
  must(decision.status);
  const std::string wish(decision.action.category(call_actuator));
  if (std::exchange(last_wish_, wish) == wish && wish != runs_[0].play->name) call(wish);
}

void Teamwork::give_duties(World& world) const {
  std::map<PlayerId, std::pair<const Run*, const TaskRun*>> duties;
  for (const Run& run : runs_) run.list_duties(duties);
  for (PlayerId player = 0; player < world.orders.size(); ++player) {
    std::optional<Duty>& duty = world.orders[player].duty;
    if (!duties.contains(player) || world.orders[player].part == Orders::Part::apart ||
        world.players[player].lost) {
      duty.reset();
      continue;
    }
    const auto [run, task] = duties[player];
    if (!duty || duty->ticket != task->ticket)
      duty = Duty{.rules = script_->rules_of(task->task->steps[task->step]), .ticket = task->ticket};
    const auto seat =
        static_cast<std::size_t>(std::ranges::find(task->members, player) - task->members.begin());
    duty->briefing = {run->cast, seat, task->first_event};
  }
}

}  // namespace understudy
