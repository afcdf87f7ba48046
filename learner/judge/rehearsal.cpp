#include "learner/judge/rehearsal.hpp"

#include <numeric>

#include "learner/choose/decider.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_decisions = 10'000;
constexpr std::size_t fewest_changes = 10;

/// How one actuator did at one example.
struct Outcome {
  std::size_t decision = 0;
  std::uint32_t choice = 0;
  Skill::Signs signs{};
  bool agreed = false;
};

struct Showing {
  std::vector<Outcome> outcomes;
  std::size_t changes = 0;
  std::size_t teachers_changes = 0;
};

class Rehearsal {
 public:
  Rehearsal(const Examples& examples, Fit& fit)
      : examples_(examples), fit_(fit), showings_(fit.skills.size()) {}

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

  void calibrate() {
    Values qualities(agreed_.size(), 1);
    for (std::size_t index = 0; index < showings_.size(); ++index) {
      calibrate(showings_[index].outcomes, fit_.skills[index]);
      for (const Outcome& outcome : showings_[index].outcomes)
        qualities[outcome.decision] *= fit_.skills[index].calibration.chance(outcome.signs);
    }
    Matrix signs(0, 1);
    for (const float quality : qualities) signs.append(std::array{logit(quality)});
    if (fit_.skills.size() > 1) fit_.joint.fit(signs, agreed_);
  }

  void report() {
    if (agreed_.empty()) return;
    const auto share = [&](auto count) {
      return static_cast<float>(count) / static_cast<float>(agreed_.size());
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
    fit_.report.agreement = share(std::ranges::count(agreed_, true));
    fit_.report.commonest = share(commonest);
    fit_.report.repeating = share(std::ranges::count_if(rows_, repeated));
  }

  const Showing& showing(std::size_t actuator) const { return showings_[actuator]; }

 private:
  /// A teacher who is said to be late is judged by what he did after that delay.
  void note(std::size_t row, const Decider& decider, ValueView own_last) {
    bool all_agreed = true;
    for (std::size_t index = 0; index < showings_.size(); ++index) {
      std::size_t answer = row;
      while (answer < std::min(row + fit_.skills[index].delay, examples_.size() - 1) &&
             examples_[answer + 1].continues)
        ++answer;
      const bool agreed = fit_.same_part(index, decider.action(), examples_[answer].action);
      all_agreed = all_agreed && agreed;
      Showing& showing = showings_[index];
      if (const Decider::Working& working = decider.workings()[index]; working.decided)
        showing.outcomes.push_back({rows_.size(), working.voting.winner().choice, working.signs, agreed});
      if (own_last.empty()) continue;
      showing.changes += fit_.same_part(index, decider.action(), own_last) ? 0 : 1;
      showing.teachers_changes +=
          fit_.same_part(index, examples_[row].action, examples_.last_action(row)) ? 0 : 1;
    }
    rows_.push_back(row);
    agreed_.push_back(all_agreed);
  }

  static void calibrate(std::vector<Outcome>& outcomes, Skill& skill) {
    constexpr float borrowed_tries = 30;
    Values hits(skill.choices.size());
    Values tries(hits.size());
    for (const Outcome& outcome : outcomes) {
      hits[outcome.choice] += outcome.agreed ? 1 : 0;
      ++tries[outcome.choice];
    }
    const float overall =
        std::accumulate(hits.begin(), hits.end(), 1.0F) / static_cast<float>(outcomes.size() + 2);
    for (std::size_t choice = 0; choice < hits.size(); ++choice)
      skill.choices[choice].hit_rate =
          (hits[choice] + borrowed_tries * overall) / (tries[choice] + borrowed_tries);

    Matrix signs(0, Skill::Signs{}.size());
    std::vector<bool> agreements;
    for (Outcome& outcome : outcomes) {
      outcome.signs.back() = logit(skill.choices[outcome.choice].hit_rate);
      signs.append(outcome.signs);
      agreements.push_back(outcome.agreed);
    }
    skill.calibration.fit(signs, agreements);
  }

  const Examples& examples_;
  Fit& fit_;
  std::vector<Showing> showings_;
  std::vector<std::size_t> rows_;  ///< Of each decision.
  std::vector<bool> agreed_;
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
