#include "engine/team/script.hpp"

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/team/calling.hpp"

namespace understudy {
namespace {

Cloned<Driver> caller_of(const Play& play, Workshop& workshop) {
  const WrittenRule naming{"caller", {{"policy", play.caller}}};
  const Policy policy = Parameters(naming, workshop).file("policy", [](const std::filesystem::path& file) {
    return must(Policy::load(file));
  });
  if (policy.schema() == calling_schema(play)) return agent_driver(policy, seconds_between_calls);
  throw Refusal(formatted("{} was not learned from these calls in {}; teach it with this play", play.caller,
                          play.game));
}

}  // namespace

std::vector<std::string> calls_of(const Play& play, int team) {
  std::vector<std::string> calls = play.calls;
  if (calls.empty() && !play.team_plays.empty()) calls = {play.team_plays.front().name};
  std::erase_if(calls,
                [&](const std::string& call) { return find_named(play.team_plays, call)->team != team; });
  return calls;
}

Script::Script(Play play, Workshop& workshop) : play_(std::move(play)) {
  for (const TeamPlay& team_play : play_.team_plays) {
    for (const TeamPlay::State& state : team_play.states) {
      for (const TeamPlay::Task& task : state.tasks) {
        at_place(formatted("team play '{}': state '{}': {}", team_play.name, state.name, task.title()), [&] {
          for (const WrittenStep& step : task.steps) rules_[&step] = make_step(step, workshop);
        });
      }
    }
  }
  if (!play_.caller.empty()) caller_ = at_place("caller", [&] { return caller_of(play_, workshop); });
}

}  // namespace understudy
