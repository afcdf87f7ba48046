#include "learner/choose/training.hpp"

#include "core/work.hpp"
#include "learner/choose/problems.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

/// Fewer offsets from an anchor get a model only if it halves the miss, since some feature fits any few.
constexpr std::size_t few_offsets = 60;
constexpr std::size_t fewest_checks = 20;
constexpr std::size_t most_checks = 3000;

class SkillTrainer {
 public:
  SkillTrainer(const Dataset& data, const LearnOptions& options, const Growth& growth, int folds)
      : data_(data), options_(options), growth_(growth), folds_(folds), skill_(trained_.skill) {
    // Rare changes leave one fold with little to say.
    for (std::size_t index = 0; index < data.items.size(); ++index)
      changes_ += data.changes_at(index) ? 1 : 0;
    if (changes_ < 1500 && !data.items.empty() && data.items.size() < 20'000)
      folds_ = std::max(folds, data.items.size() < 2000 && data.passing() ? fold_count : 3);
  }

  Trained train() && {
    outline();
    if (skill_.empty()) return {skill_, std::vector(folds_, skill_)};
    learn_models();
    give_voice();
    if (options_.graph) learn_timing();
    match_rates(data_, trained_);
    learn_pickers();
    if (options_.tree) learn_steadying(data_, growth_.seed, trained_);
    skill_.instances = data_.items;
    return std::move(trained_);
  }

 private:
  const Schema& schema() const { return data_.examples.schema(); }

  /// All but the models.
  void outline() {
    const std::size_t features = data_.examples.perception().size();
    skill_ = {.tolerance = data_.tolerance};
    skill_.importance.assign(features, 0);
    const std::size_t present = data_.examples.perception().present_size();
    std::fill_n(skill_.importance.begin(), present, 1.0F / static_cast<float>(present));
    if (!data_.items.empty() && options_.metric)
      skill_.importance = importance_of(data_.telling(), growth_.seed, 2);
    skill_.scales = likeness_scales(skill_.importance, data_.examples.spreads(), present);
    if (data_.items.empty()) return;

    for (std::uint32_t choice = 0; choice < data_.choices.size(); ++choice) {
      const Dataset own = data_.of_choice(choice);
      skill_.choices.push_back({.frame = data_.choices[choice], .taught = !own.items.empty()});
      if (own.items.empty()) continue;
      skill_.choices.back().amount = Amount(own.offsets, data_.tolerance, data_.actuator.turn());
      const Rows members =
          indices_where(data_.items.size(), [&](std::size_t at) { return data_.items[at].choice == choice; });
      skill_.choices.back().opening = Opening::find(data_, data_.choices[choice], members);
    }
    const Skill::Choice& first = skill_.choices[0];
    const Kind kind = data_.actuator.kind;
    if (first.taught &&
        (kind == Kind::target ? first.frame.sensor == none : std::isnan(first.amount.usual()[0])))
      skill_.idle = 0;
    skill_.timing.beat = data_.examples.beat();
    skill_.tree = GeneralizationTree::grow(data_, skill_.importance, growth_);
    skill_.graph = SituationGraph::grow(data_, growth_.seed);
  }

  /// One of the skill's models, and how to pose its problem. An empty problem needs no model.
  struct Job {
    std::function<Model&(Skill&)> model_in;
    std::function<Problem()> pose;
    std::optional<double> needed;
    Learned learned;
  };

  std::vector<Job> jobs() const {
    std::vector<Job> all;
    all.push_back({[](Skill& skill) -> Model& { return skill.chooser; },
                   [this] {
                     const Dataset plain = data_.where([&](std::size_t at) {
                       return !skill_.choices[data_.items[at].choice].scored(schema());
                     });
                     const auto varied = [&](const Instance& instance) {
                       return instance.choice != plain.items[0].choice;
                     };
                     return std::ranges::any_of(plain.items, varied) ? choosing_problem(plain, growth_.seed)
                                                                     : Problem{};
                   }});
    for (std::uint32_t at = 0; at < skill_.choices.size(); ++at) {
      const Skill::Choice& choice = skill_.choices[at];
      if (choice.taught && choice.scored(schema())) {
        all.push_back({[at](Skill& skill) -> Model& { return skill.choices[at].scorer; },
                       [this, at, &choice] {
                         return choice.opening.empty()
                                    ? scoring_problem(data_, at, growth_.seed)
                                    : opening_problem(data_, at, choice.opening, growth_.seed);
                       }});
      }
      if (choice.amount.fixed() || !choice.opening.empty()) continue;
      all.push_back({[at](Skill& skill) -> Model& { return skill.choices[at].amount.model; },
                     [this, at, &choice] {
                       return measuring_problem(data_.of_choice(at), choice.amount, growth_.seed);
                     }});
      if (choice.frame.sensor != none && data_.of_choice(at).items.size() < few_offsets)
        all.back().needed = 0.5;
    }
    return all;
  }

  void learn_models() {
    std::vector<Job> all = jobs();
    parallel_for(all.size(), growth_.threads, [&](std::size_t at) {
      if (const Problem problem = all[at].pose(); problem.size() > 0)
        all[at].learned = learn_model(problem, folds_, growth_.seed, all[at].needed);
    });
    for (int fold = 0; fold < folds_; ++fold) trained_.trials.push_back(without(fold));
    for (const Job& job : all) {
      if (!job.learned.whole.empty()) install(job.learned, job.model_in);
    }
  }

  void install(const Learned& learned, const auto& model_in) {
    model_in(skill_) = learned.whole;
    for (int fold = 0; fold < folds_; ++fold) model_in(trained_.trials[fold]) = learned.without(fold);
    if (learned.loss)
      trained_.gain = std::max(trained_.gain.value_or(0), 1 - *learned.loss / learned.starting_loss);
  }

  /// The outline, with none of a fold's instances as evidence.
  Skill without(int fold) const {
    const Dataset taught = data_.where([&](std::size_t index) { return data_.fold(index) != fold; });
    Skill trial = skill_;
    trial.tree.index(taught, growth_.threads);
    return trial;
  }

  /// One that has not seen the instance, if there is one.
  const Skill& judge_of(std::size_t index) {
    const Skill* trial = trained_.trial_for(data_.fold(index));
    return trial != nullptr ? *trial : skill_;
  }

  void set(const auto& change) {
    change(skill_);
    for (Skill& trial : trained_.trials) change(trial);
  }

  /// The nearest instances get the share of the votes that does best on held-out ones.
  void give_voice() {
    if (!options_.tree || skill_.choices.size() < 2) return;
    constexpr std::array voices{0.0F, 0.05F, 0.15F};
    set([&](Skill& each) { each.voice = voices.back(); });
    std::array<double, voices.size()> losses{};
    std::size_t checks = 0;
    Voting voting;
    const std::size_t count = data_.items.size();
    for (std::size_t index = 0; index < count;
         index += stride_for(count * folds_ / fold_count, most_checks)) {
      const Skill& trial = judge_of(index);
      if (&trial == &skill_) continue;
      ++checks;
      trial.vote(query_of(data_, index), voting);
      const float alone = voting.shares[data_.items[index].choice];
      trial.weigh(query_of(data_, index), voting);
      const float gain = (voting.shares[data_.items[index].choice] - alone) / voices.back();
      for (std::size_t at = 0; at < voices.size(); ++at)
        losses[at] -= data_.example(index).weight * std::log(std::max(alone + voices[at] * gain, 1e-3F));
    }
    // With too few to check a model by, the instances themselves are the better guide.
    set([&](Skill& each) {
      each.voice = checks < fewest_checks ? 0.9F : voices[std::ranges::min_element(losses) - losses.begin()];
    });
  }

  /// Sets the trust and inertia that do best on held-out rows. Returns the mean loss of the votes alone,
  /// and with those.
  std::pair<double, double> start_timing(Problem& problem, const Rows& currents) {
    const std::size_t width = problem.targets.width;
    const auto start_from = [&](std::size_t row, float trust, float inertia, std::span<float> scores) {
      for (std::size_t choice = 0; choice < width; ++choice)
        scores[choice] =
            trust * problem.inputs[row].last(width)[choice] + (choice == currents[row] ? inertia : 0);
    };
    const Rows checked = problem.rows_where([&](int fold) { return fold < folds_; });
    const auto loss_with = [&](float trust, float inertia) {
      Matrix room(3, width);
      double loss = 0;
      double weight = 1e-30;
      for (std::size_t at = 0; at < checked.size(); at += stride_for(checked.size(), 2 * most_checks)) {
        start_from(checked[at], trust, inertia, room[0]);
        loss += problem.weights[checked[at]] * problem.targets.loss(room[0], checked[at], room[1], room[2]);
        weight += problem.weights[checked[at]];
      }
      return loss / weight;
    };
    Skill::Timing best = skill_.timing;
    const double of_votes = loss_with(1, 0);
    double least = of_votes;
    for (const float trust : {1.0F, 0.8F, 0.6F, 0.4F}) {
      for (const float inertia : {0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F, 4.0F, 5.0F}) {
        const double loss = loss_with(trust, inertia);
        if (loss < least) std::tie(least, best.trust, best.inertia) = std::tie(loss, trust, inertia);
      }
    }
    set([&](Skill& each) { each.timing = best; });
    for (std::size_t row = 0; row < problem.size(); ++row)
      start_from(row, best.trust, best.inertia, (*problem.owned)[row].last(width));
    problem.starts_from_inputs = true;
    return {of_votes, least};
  }

  /// Whether the votes get nearly all their own instances right. A held-out fold may still surprise them, but
  /// then it shows a new situation, and no need for the past.
  bool present_suffices() const {
    Voting voting;
    Values counts(skill_.choices.size());
    float checks = 0;
    float misses = 0;
    for (std::size_t index = 0; index < data_.items.size();
         index += stride_for(data_.items.size(), most_checks), ++checks) {
      const std::uint32_t made = data_.items[index].choice;
      skill_.vote(query_of(data_, index), voting);
      misses += voting.shares[made] < std::ranges::max(voting.shares) ? 1 : 0;
      ++counts[made];
    }
    return misses < (checks - std::ranges::max(counts)) / 20;
  }

  /// The past is used only where it clearly tells more than the present alone.
  void learn_timing() {
    if (changes_ < fewest_checks || data_.passing() || present_suffices()) return;
    Voting voting;
    Rows currents;
    Problem problem =
        timing_problem(data_, 40'000, growth_.seed, [&](std::size_t index, const Trail& trail) -> ValueView {
          const Skill& judge = judge_of(index);
          judge.vote(query_of(data_, index), voting);
          judge.add_timing_inputs(trail, voting);
          currents.push_back(trail.choice());
          return voting.inputs;
        });
    const auto [of_votes, with_inertia] = start_timing(problem, currents);
    const double needed = of_votes - std::max(0.01, 0.04 * of_votes);
    if (needed <= 0) return;
    const Learned learned = learn_model(problem, folds_, growth_.seed, needed / with_inertia);
    if (learned.whole.empty()) return;
    install(learned, [](Skill& skill) -> Model& { return skill.timing.model; });
    const double left = learned.loss.value_or(0) / learned.starting_loss * with_inertia / of_votes;
    trained_.gain = std::max(trained_.gain.value_or(0), 1 - left);
    // Mere inertia removes most of the doubt about any choice that is held, so it must do far more than that.
    trained_.needs_the_past = left < 0.25 && of_votes > 0.05 && learned.loss < learned.starting_loss / 2;
  }

  /// A scorer sees the present alone, in which the entity nearly reached looks the likeliest to be aimed at.
  /// A clone that went by it would never set off for another.
  void learn_pickers() {
    if (skill_.timing.model.empty() ||
        std::ranges::all_of(skill_.graph.nodes, &SituationGraph::Node::determined))
      return;
    for (std::uint32_t at = 0; at < skill_.choices.size(); ++at) {
      if (skill_.choices[at].scorer.empty() || !skill_.choices[at].frame.is_list(schema())) continue;
      install(learn_model(picking_problem(data_, at, growth_.seed), folds_, growth_.seed),
              [at](Skill& skill) -> Model& { return skill.choices[at].picker; });
    }
  }

  const Dataset& data_;
  const LearnOptions& options_;
  const Growth& growth_;
  int folds_;
  std::size_t changes_ = 0;
  Trained trained_;
  Skill& skill_;
};

}  // namespace

Trained train_skill(const Dataset& data, const LearnOptions& options, const Growth& growth, int folds) {
  return SkillTrainer(data, options, growth, folds).train();
}

}  // namespace understudy::learner
