#include "learner/judge/rehearsal.hpp"

#include "learner/judge/checks.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_decisions = 10'000;
constexpr std::size_t fewest_changes = 10;

struct Showing {
  std::size_t changes = 0;
  std::size_t teachers_changes = 0;
};

class Rehearsal {
 public:
  Rehearsal(const Examples& examples, Fit& fit)
      : examples_(examples), fit_(fit), checks_(fit), showings_(fit.skills.size()) {}

  void play(const Fit& trial, int fold, std::size_t limit) {
    Decider decider;
    Values own_last;
    std::size_t run = 0;
    // Long enough for the past to matter, and spread over the whole fold.
    const auto longest_run = static_cast<std::size_t>(200 * examples_.beat());
    const std::size_t stride = stride_for(examples_.size() / fold_count, limit);
    for (std::size_t row = 0; row < examples_.size(); ++row) {
      if (examples_[row].fold != fold || row / longest_run % stride != 0) {
        run = 0;
        continue;
      }
      if (!examples_[row].continues) run = 0;
      if (run++ == 0) decider.reset(row);
      decider.decide(trial, {}, examples_[row].situation);
      note(row, decider, run > 1 ? ValueView(own_last) : ValueView());
      own_last = decider.action();
    }
  }

  void calibrate() { checks_.calibrate(); }

  void report() {
    if (rows_.empty()) return;
    const auto share = [&](auto count) {
      return static_cast<float>(count) / static_cast<float>(rows_.size());
    };
    std::size_t commonest = 0;
    for (std::size_t at = 0; at < rows_.size(); at += stride_for(rows_.size(), 50)) {
      commonest =
          std::max<std::size_t>(commonest, std::ranges::count_if(rows_, [&](std::size_t row) {
                                  return fit_.same_action(examples_[row].action, examples_[rows_[at]].action);
                                }));
    }
    const auto repeated = [&](std::size_t row) {
      return fit_.same_action(examples_[row].action, examples_.last_action(row));
    };
    fit_.report.agreement = share(std::ranges::count(checks_.agreed(), true));
    fit_.report.commonest = share(commonest);
    fit_.report.repeating = share(std::ranges::count_if(rows_, repeated));
  }

  const Showing& showing(std::size_t actuator) const { return showings_[actuator]; }

 private:
  /// A teacher who is said to be late is judged by what he did after that delay.
  void note(std::size_t row, const Decider& decider, ValueView own_last) {
    checks_.add(decider, [&](std::size_t actuator) {
      std::size_t answer = row;
      while (answer < std::min(row + fit_.skills[actuator].delay, examples_.size() - 1) &&
             examples_[answer + 1].continues)
        ++answer;
      return examples_[answer].action;
    });
    rows_.push_back(row);
    for (std::size_t index = 0; index < showings_.size() && !own_last.empty(); ++index) {
      showings_[index].changes += fit_.same_part(index, decider.action(), own_last) ? 0 : 1;
      showings_[index].teachers_changes +=
          fit_.same_part(index, examples_[row].action, examples_.last_action(row)) ? 0 : 1;
    }
  }

  const Examples& examples_;
  Fit& fit_;
  Checks checks_;
  std::vector<Showing> showings_;
  std::vector<std::size_t> rows_;  ///< Of each decision.
};

std::optional<Report::Fault> fault_of(const Trained& trained, const Showing& showing, const Skill& skill) {
  using enum Report::Fault;
  const auto varies = [](const Skill::Choice& choice) { return !choice.amount.fixed(); };
  if (skill.choices.size() < 2 && std::ranges::none_of(skill.choices, varies)) return never_varied;
  if (!trained.gain) return too_little;
  if (*trained.gain < 0.02) return learned_nothing;
  if (showing.teachers_changes >= fewest_changes && showing.changes * 5 < showing.teachers_changes &&
      !varies(skill.choices.back()))
    return would_freeze;
  return std::nullopt;
}

}  // namespace

void rehearse(const Examples& examples, std::vector<Trained>& trained, int folds, Fit& fit) {
  Rehearsal rehearsal(examples, fit);
  for (int fold = 0; fold < folds; ++fold) {
    Fit trial{.perception = fit.perception, .clips = fit.clips};
    trial.clips.index([&](std::uint32_t row) { return examples[row].fold != fold; });
    for (std::size_t index = 0; index < trained.size(); ++index) {
      trial.skills.push_back(std::move(trained[index].trials[fold]));
      trial.skills.back().rivals = fit.skills[index].rivals;
    }
    if (!std::ranges::all_of(trial.skills, &Skill::empty))
      rehearsal.play(trial, fold, most_decisions / folds);
  }
  rehearsal.calibrate();
  rehearsal.report();
  for (std::size_t index = 0; index < trained.size(); ++index)
    fit.report.faults.push_back(fault_of(trained[index], rehearsal.showing(index), fit.skills[index]));
}

}  // namespace understudy::learner
