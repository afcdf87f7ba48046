#include "engine/team/coordination.hpp"

#include "common/refusal.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

constexpr double usual_timeout = 20;

/// He stands. It is his task that moves on.
class CoordinationRule final : public CopyableRule<CoordinationRule> {
 public:
  explicit CoordinationRule(const Parameters& given) : name_(given.type()) {}

  std::string_view name() const override { return name_; }
  void steer(const Turn& /*turn*/, Intent& /*intent*/) override {}

 private:
  std::string name_;
};

const bool signal_registered =
    register_rule({.name = "signal",
                   .about = "Announces that the whole task has got this far",
                   .parameters = {{.name = "event", .kind = Parameter::Kind::signal, .required = true}},
                   .tasks_only = true,
                   .make = make_rule<CoordinationRule>});
const bool await_registered =
    register_rule({.name = "await",
                   .about = "Waits for an event, such as another task's signal",
                   .parameters = {{.name = "event", .kind = Parameter::Kind::event, .required = true},
                                  Parameter::number("timeout", 0.1, Play::most_seconds, usual_timeout,
                                                    Parameter::Quantity::time)},
                   .tasks_only = true,
                   .make = make_rule<CoordinationRule>});

template <class T>
const T* setting_in(const WrittenStep& step, std::string_view type, std::string_view name) {
  const auto rule = std::ranges::find(step, type, &WrittenRule::type);
  return rule != step.end() ? setting_of<T>(*rule, name) : nullptr;
}

void add_signals(const TeamPlay::Task& task, Grammar::Names& events) {
  for (const WrittenStep& step : task.steps) {
    if (const std::string* event = signal_in(step)) events.insert(*event);
  }
}

/// A task, played through with every step but the waits taking no time.
struct DryRun {
  const TeamPlay::Task* task;
  std::size_t steps_taken = 0;
  std::map<std::string, std::size_t> heard;

  /// After a few laps a repeating task is taken to go on for ever.
  bool ended() const { return steps_taken == task->steps.size() * (task->repeat ? 8 : 1); }
  const WrittenStep& step() const { return task->steps[steps_taken % task->steps.size()]; }
};

/// The tasks that begin with the state, those of the plays that it calls included.
void gather(const Play& play, const TeamPlay::State& state, std::vector<DryRun>& runs) {
  for (const TeamPlay::Task& task : state.tasks) {
    if (task.play.empty()) {
      runs.push_back({&task});
    } else {
      gather(play, find_named(play.team_plays, task.play)->states.front(), runs);
    }
  }
}

std::string complaint_about(const DryRun& stuck, const std::vector<DryRun>& runs) {
  const std::string& event = *awaited_in(stuck.step());
  const std::string waits = formatted("{} waits for '{}'", stuck.task->doers(), event);
  for (const DryRun& other : runs) {
    if (!signals(*other.task, event)) continue;
    return formatted("{}, which {} {}", waits, other.task->doers(),
                     other.ended() ? "does not signal often enough" : "signals only after a wait of its own");
  }
  return waits + ", which no task that runs beside it signals";
}

}  // namespace

const std::string* signal_in(const WrittenStep& step) {
  return setting_in<std::string>(step, "signal", "event");
}

const std::string* awaited_in(const WrittenStep& step) {
  return setting_in<std::string>(step, "await", "event");
}

double timeout_of(const WrittenStep& step) {
  const auto* seconds = setting_in<double>(step, "await", "timeout");
  return seconds != nullptr ? *seconds : usual_timeout;
}

bool signals(const TeamPlay::Task& task, std::string_view event) {
  return std::ranges::any_of(task.steps, [&](const WrittenStep& step) {
    const std::string* announced = signal_in(step);
    return announced != nullptr && *announced == event;
  });
}

Grammar::Names signals_of(const Play& play) {
  Grammar::Names events;
  for (const TeamPlay& team_play : play.team_plays) {
    for (const TeamPlay::State& state : team_play.states) {
      for (const TeamPlay::Task& task : state.tasks) add_signals(task, events);
    }
  }
  return events;
}

void check_waits(const Play& play, const TeamPlay& owner, const TeamPlay::State& state,
                 Grammar::Names given) {
  std::vector<DryRun> runs;
  gather(play, state, runs);
  // Any other play may be running beside this one, in any state.
  for (const TeamPlay& other : play.team_plays) {
    for (const TeamPlay::State& other_state : other.states) {
      for (const TeamPlay::Task& task : other_state.tasks) {
        if (&other != &owner && std::ranges::count(runs, &task, &DryRun::task) == 0) add_signals(task, given);
      }
    }
  }

  std::map<std::string, std::size_t> announced;
  const auto take_step = [&](DryRun& run) {
    if (run.ended()) return false;
    if (const std::string* event = awaited_in(run.step()); event != nullptr && !given.contains(*event)) {
      if (run.heard[*event] == announced[*event]) return false;
      ++run.heard[*event];
    }
    if (const std::string* event = signal_in(run.step())) ++announced[*event];
    ++run.steps_taken;
    if (run.ended() && run.task->repeat) add_signals(*run.task, given);
    return true;
  };
  while (std::ranges::count_if(runs, take_step) > 0) {
  }

  std::string complaints;
  for (const DryRun& run : runs) {
    if (!run.ended()) complaints += (complaints.empty() ? "" : "; ") + complaint_about(run, runs);
  }
  if (!complaints.empty()) throw Refusal("a wait would never end: " + complaints);
}

}  // namespace understudy
