// Sets what a Skill can only learn from episodes that it has not seen: how to blend, how readily to make each
// choice, whether the graph helps, and how sure to be.
#include <algorithm>
#include <numeric>

#include "learner/skill/echoes.hpp"
#include "learner/skill/idle_rate.hpp"
#include "learner/skill/skill.hpp"

namespace understudy::learner {
namespace {

/// Trials go on, fold by fold, until they have been checked on about this many lessons.
constexpr std::size_t enough_checks = 4000;
constexpr std::size_t most_checks = 12'000;

/// A held-out lesson, with the trial's ballot on it and the teacher's trail up to it.
struct Check {
  std::size_t trial = 0;
  std::size_t lesson = 0;
  Trail trail;
  Ballot ballot;
};

class Tuner {
 public:
  Tuner(const Lessons& lessons, const LearnOptions& options, const Growth& growth) : lessons_(lessons) {
    for (int fold = 0; fold < fold_count && checks_.size() < enough_checks; ++fold) {
      const Lessons taught = lessons.where([&](std::size_t index) { return lessons.fold(index) != fold; });
      const std::size_t held_out = lessons.items.size() - taught.items.size();
      if (held_out == 0 || taught.items.empty()) continue;
      trials_.push_back(Skill::grow(taught, options, growth));
      Trail trail;
      for (std::size_t index = 0; index < lessons.items.size(); ++index) {
        if (lessons.fold(index) != fold) continue;
        if (!lessons.items[index].continues || lessons.fold(index - 1) != fold) trail = {};
        if (lessons.items[index].acted % stride_for(held_out, most_checks) == 0)
          checks_.push_back({trials_.size() - 1, index, trail});
        trail.advance(trials_.back().graph.node_of(lessons.features(index)), lessons.items[index].choice);
      }
    }
  }

  void tune(Skill& skill, bool use_graph, std::vector<Outcome>& outcomes) {
    skill_ = &skill;
    choose_blending();
    Ballot ballot;
    for (Check& check : checks_) {
      trials_[check.trial].list(question(check), ballot);
      check.ballot = {ballot.evidence, ballot.node, ballot.candidates, ballot.values};
      check.ballot.offset = ballot.offset;
    }
    set([&](Skill& each) { drop_false_habits(each.graph); });
    if (use_graph) try_combinations();
    match_idle_rate();
    match_rates();
    calibrate(outcomes);
  }

 private:
  void set(const auto& change) {
    change(*skill_);
    for (Skill& trial : trials_) change(trial);
  }

  /// Anchors are taken as they were when the teacher acted, even if he was reacting to something earlier.
  Question question(const Check& check) const {
    return {lessons_.examples.layout(), lessons_.actuator, lessons_.example(check.lesson).situation,
            lessons_.features(check.lesson)};
  }

  float weight_of(const Check& check) const { return lessons_.example(check.lesson).weight; }

  /// Decides, and says whether the teacher did the same.
  bool agrees(Check& check, Random* random = nullptr) const {
    Ballot& ballot = check.ballot;
    return trials_[check.trial].choose(question(check), check.trail, random, ballot) &&
           agree(ballot.value_of(ballot.candidates[ballot.chosen]),
                 lessons_.actuator.in(lessons_.example(check.lesson).action), lessons_.tolerance);
  }

  void choose_blending() {
    using Method = Amount::Method;
    constexpr std::array methods{Method::mode, Method::mean, Method::plane};
    // A plane is worth a little agreement on the teacher's path for what it gains beside it.
    constexpr std::array worths{1.0F, 1.0F, 1.1F};
    std::vector<std::array<float, methods.size()>> scores(lessons_.choices.size());
    Ballot ballot;
    ballot.offset.resize(lessons_.actuator.size);
    for (const Check& check : checks_) {
      const Lesson& lesson = lessons_.items[check.lesson];
      Skill::Choice& choice = trials_[check.trial].choices[lesson.choice];
      if (!choice.amount.has_model()) continue;
      const Question asked = question(check);
      const ValueView input =
          lesson.entity == none ? asked.features
                                : entity_question(asked, asked.layout.schema().sensors()[choice.frame.sensor],
                                                  lesson.entity, ballot);
      for (std::size_t at = 0; at < methods.size() && choice.amount.offers(methods[at]); ++at) {
        choice.amount.use(methods[at]);
        choice.amount.predict(input, lessons_.tolerance, ballot.forest, ballot.offset);
        if (agree(ballot.offset, lessons_.offsets[check.lesson], lessons_.tolerance))
          scores[lesson.choice][at] += worths[at];
      }
    }
    set([&](Skill& each) {
      for (std::size_t choice = 0; choice < each.choices.size(); ++choice) {
        each.choices[choice].amount.use(
            methods[std::ranges::max_element(scores[choice]) - scores[choice].begin()]);
        each.choices[choice].amount.trim();
      }
    });
  }

  /// Where the trees can tell when the teacher does what, a mixed node is no habit.
  void drop_false_habits(SituationGraph& graph) const {
    struct Foresight {
      double sum = 0;
      double squares = 0;
      bool beyond_chance(double deviations) const { return sum > deviations * std::sqrt(squares); }
    };
    std::vector<Foresight> by_node(graph.nodes().size());
    Foresight overall;
    for (const Check& check : checks_) {
      const std::uint32_t at = graph.node_of(lessons_.features(check.lesson));
      const SituationGraph::Node& node = graph.nodes()[at];
      if (node.habit.rows() == 0) continue;
      double foresight = 0;
      for (const Candidate& candidate : check.ballot.candidates) {
        const double share = node.shares[candidate.choice];
        const double made = candidate.choice == lessons_.items[check.lesson].choice ? 1 : 0;
        if (candidate.entity == none)
          foresight += weight_of(check) * (candidate.weight - share) * (made - share);
      }
      for (Foresight* tally : {&by_node[at], &overall})
        *tally = {tally->sum + foresight, tally->squares + foresight * foresight};
    }
    for (std::uint32_t node = 0; node < by_node.size(); ++node) {
      if (by_node[node].beyond_chance(overall.beyond_chance(4) ? 1 : 3)) graph.drop_habit(node);
    }
  }

  /// Doing nothing is weighed against all the rest together, until its rate is the teacher's. A few rare
  /// actions leave the trials too unlike the skill itself, so it must also act often enough on its own
  /// lessons.
  void match_idle_rate() {
    if (skill_->idle == nowhere) return;
    IdleRate held_out(skill_->idle);
    for (const Check& check : checks_) {
      if (!graph_decides(check)) held_out.add(check.ballot, lessons_.items[check.lesson], weight_of(check));
    }
    float bias = held_out.matching_bias();
    if (held_out.few_acts() && lessons_.items.size() <= most_checks) {
      IdleRate own(skill_->idle);
      Ballot ballot;
      for (std::size_t index = 0; index < lessons_.items.size(); ++index) {
        skill_->list(question({.lesson = index}), ballot);
        own.add(ballot, lessons_.items[index], lessons_.example(index).weight);
      }
      bias = std::min(bias, own.matching_bias());
    }
    set([&](Skill& each) { each.choices[skill_->idle].bias = bias; });
  }

  /// Taking the likeliest would make rare choices rarer still, so each is biased until its rate is the
  /// teacher's.
  void match_rates() {
    const std::size_t count = lessons_.choices.size();
    Values wanted(count);
    for (const Check& check : checks_) {
      if (!graph_decides(check)) wanted[lessons_.items[check.lesson].choice] += weight_of(check);
    }
    constexpr float limit = 3;
    for (int round = 0; round < 12 && count > 1; ++round) {
      Values made(count);
      for (Check& check : checks_) {
        if (!graph_decides(check) &&
            trials_[check.trial].choose(question(check), check.trail, nullptr, check.ballot)) {
          made[check.ballot.candidates[check.ballot.chosen].choice] += weight_of(check);
        }
      }
      if (skill_->idle != nowhere) share_out_acts(wanted, made);
      set([&](Skill& each) {
        for (std::size_t choice = 0; choice < count; ++choice) {
          if (choice == skill_->idle) continue;
          float& bias = each.choices[choice].bias;
          bias =
              std::clamp(bias * std::pow((wanted[choice] + 3) / (made[choice] + 3), 0.4F), 1 / limit, limit);
        }
      });
    }
  }

  /// How often to act at all is settled, so the ways of acting only compete for their shares of that.
  void share_out_acts(Values& wanted, Values& made) const {
    wanted[skill_->idle] = made[skill_->idle] = 0;
    const float scale = std::accumulate(wanted.begin(), wanted.end(), 1e-6F) /
                        std::accumulate(made.begin(), made.end(), 1e-6F);
    for (float& each : made) each *= scale;
  }

  bool graph_decides(const Check& check) const {
    const SituationGraph& graph = trials_[check.trial].graph;
    return trials_[check.trial].continuation(check.trail, check.ballot) ||
           !graph.habit(check.trail, check.ballot.node).empty();
  }

  void try_combinations() {
    std::vector<bool> without;
    without.reserve(checks_.size());
    for (Check& check : checks_) without.push_back(agrees(check));
    set([](Skill& each) { each.graph.follows_combinations = true; });
    double wins = 0;
    double losses = 0;
    for (std::size_t at = 0; at < checks_.size(); ++at) {
      const bool with = agrees(checks_[at]);
      if (checks_[at].ballot.reason != Ballot::Reason::combination) continue;
      wins += with && !without[at] ? 1 : 0;
      losses += !with && without[at] ? 1 : 0;
    }
    set([&](Skill& each) { each.graph.follows_combinations = wins >= 6 + 4 * losses; });
  }

  void calibrate(std::vector<Outcome>& outcomes) {
    Random random(1);
    std::vector<std::pair<const Check*, bool>> decided;
    Values hits(lessons_.choices.size());
    Values tries(lessons_.choices.size());
    for (Check& check : checks_) {
      const bool agreed = agrees(check, &random);
      const Ballot& ballot = check.ballot;
      if (ballot.chosen >= ballot.candidates.size() || ballot.candidates[ballot.chosen].value == nowhere)
        continue;
      decided.emplace_back(&check, agreed);
      hits[ballot.candidates[ballot.chosen].choice] += agreed ? 1 : 0;
      ++tries[ballot.candidates[ballot.chosen].choice];
    }
    const float overall =
        (std::accumulate(hits.begin(), hits.end(), 0.0F) + 1) / static_cast<float>(decided.size() + 2);
    set([&](Skill& each) {
      for (std::size_t choice = 0; choice < hits.size(); ++choice)
        each.choices[choice].hit_rate = (hits[choice] + 30 * overall) / (tries[choice] + 30);
    });

    Matrix signs(0, Skill::Signs{}.size());
    std::vector<bool> agreements;
    for (const auto& [check, agreed] : decided) {
      if (check->ballot.reason == Ballot::Reason::habit) continue;
      signs.append(trials_[check->trial].signs(check->ballot));
      agreements.push_back(agreed);
    }
    skill_->calibration.fit(signs, agreements);
    for (const auto& [check, agreed] : decided) {
      outcomes.push_back({lessons_.items[check->lesson].acted, skill_->quality(check->ballot), agreed});
    }
  }

  const Lessons& lessons_;
  std::vector<Skill> trials_;
  std::vector<Check> checks_;
  Skill* skill_ = nullptr;
};

}  // namespace

Skill learn_skill(const Examples& examples, const Actuator& actuator, const LearnOptions& options,
                  const Growth& growth, const Progress& progress, std::vector<Outcome>& outcomes) {
  const std::vector<std::uint32_t> rivals = rivals_of(examples, actuator);
  const Lessons labelled = label(examples, actuator, rivals, options.anchors);
  // An actuator that is only sometimes available is used at that moment or not at all.
  std::uint32_t delay = 0;
  if (actuator.available_when.empty() && !labelled.items.empty()) {
    delay = options.reaction_delay ? *options.reaction_delay : estimate_delay(labelled, growth);
  }
  Lessons timed = delayed(labelled, delay);
  timed.ignored = echoes_to_ignore(timed, growth);
  timed.ignored_in_aiming = echoes_of_aims(timed, growth);
  const Lessons lessons = corrected(timed, growth.seed);
  progress(0.15);
  Skill skill = Skill::grow(lessons, options, growth);
  progress(0.55);
  skill.delay = delay;
  skill.rivals = rivals;
  if (lessons.items.size() >= 20) Tuner(lessons, options, growth).tune(skill, options.graph, outcomes);
  progress(1);
  return skill;
}

}  // namespace understudy::learner
