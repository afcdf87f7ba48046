#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/episode.hpp"
#include "core/replacing.hpp"
#include "core/situation.hpp"
#include "core/work.hpp"
#include "learner/options.hpp"
#include "learner/selection.hpp"

namespace understudy {

namespace learner {
struct Edition;
struct Fit;
struct Spell;
class Tail;
}  // namespace learner

class BackgroundJob;
class Policy;
struct Tuning;

inline constexpr std::string_view policy_magic = "UNDERPOL";

/// How long work is run. It never changes the result.
struct Effort {
  unsigned threads = 0;  ///< 0 uses every core.
  Progress progress;
  /// Where learning is long, `Policy::learn` gives this a first policy to use meanwhile.
  std::function<void(const Policy&)> draft;
};

/// What was learned from a teacher, with the samples that it was learned from unless it was `shipped`.
///
/// A Policy is a handle: its copies are the same policy, which any number of agents and threads may share.
/// Destroying the last cancels its refit, and has it freed in the background.
class Policy {
 public:
  /// One that has been taught nothing. Its actions are at rest, with quality 0.
  explicit Policy(const Schema& schema, const LearnOptions& options = {}, Labels labels = {});
  static Result<Policy> learn(Recording recording, const LearnOptions& options = {},
                              const Effort& effort = {});

  static Result<Policy> load(const std::filesystem::path& path);
  static Result<Policy> from_bytes(std::string_view bytes);
  /// Reads a file that a policy of this schema may have been learned from.
  using Reread = std::function<Result<Recording>(const std::filesystem::path&, const Schema&)>;
  /// Unless forced, it replaces only a policy that this one was loaded from or saved as, or whose teaching
  /// would not be lost. Without `reread`, only journals are searched for that teaching.
  Status save(const std::filesystem::path& path, Force force = {}, const Reread& reread = {}) const;
  std::string to_bytes() const;
  /// Says which files it was made from. `save` looks in and around them for teaching that it does not hold.
  void comes_from(std::vector<std::filesystem::path> sources);
  /// Lets it replace the files that an earlier policy may, as when it was learned from that one's teaching.
  void succeeds(const Policy& earlier);

  /// A policy of its own, as this one is now. It is cheap, because they share the fit.
  Policy snapshot() const;

  /// A policy with this teaching in place of its own. It keeps the shipped model, and the tuning while the
  /// schema is the same.
  Result<Policy> with_teaching(Recording teaching, const LearnOptions& options,
                               const Effort& effort = {}) const;

  /// A policy with this teaching of the same schema, whose movement goes on from this one's, which is
  /// quicker.
  Result<Policy> carried_on(Recording teaching, const Effort& effort = {}) const;

  /// The model alone, with these labels in place of its own and no samples. It decides exactly as this one
  /// does, after any refit that is due, and can be taught further.
  Result<Policy> shipped(Labels labels = {}, const Effort& effort = {}) const;
  bool is_shipped() const;
  /// Whether it has neither samples nor a shipped model.
  bool blank() const { return sample_count() == 0 && !is_shipped(); }

  /// A snapshot that acts alike, with its quality fitted to its own play until it next learns. Each sample of
  /// `shadowed` has a situation that it met, with the action that the teacher would have taken.
  Result<Policy> calibrated(const Recording& shadowed) const;

  /// A snapshot with this tuning in place of its own, or with none. The tuning must be of the same schema.
  Policy with_tuning(std::shared_ptr<const Tuning> tuning) const;
  /// Null unless it was tuned. It outlasts further teaching and forgetting.
  const std::shared_ptr<const Tuning>& tuning() const;

  const Schema& schema() const;
  const Labels& labels() const;
  const LearnOptions& options() const;
  /// Whether it can decide on the situation.
  Status check(const Situation& situation) const;
  /// Whether it is from -1 to 1.
  static Status check_difficulty(float difficulty);
  /// Every sample that it holds.
  Recording teaching() const;
  std::size_t sample_count() const;
  /// The time that its fitted samples span, in seconds.
  double fitted_seconds() const;
  /// The usual time from one of them to the next, if they have times.
  std::optional<double> step_seconds() const;
  /// Those taught since the last fit.
  std::size_t fresh_count() const;

  /// One unbroken spell of live teaching.
  using Spell = std::shared_ptr<learner::Spell>;
  Spell begin_spell(Labels labels = {});
  /// The sample counts from the next decision on. A policy's own actions are refused.
  Status teach(const Spell& spell, Sample sample);

  /// A new fit in the making, so that the slow part can run on another thread while the policy is in use.
  class Refit {
   public:
    Status compute(const Effort& effort = {});
    /// In place of `compute`: takes the fit of a copy that was saved as this began, and refitted elsewhere.
    void take(const Policy& refitted);

   private:
    friend Policy;
    Status compute(std::vector<std::shared_ptr<const Episode>> episodes, const Effort& effort);
    /// Takes in what was taught since it began. False if it can no longer be adopted.
    bool follow(const learner::Edition& now);

    Schema schema_;
    LearnOptions options_;
    std::shared_ptr<const learner::Fit> base_, fit_;
    std::uint64_t most_samples_ = 0;
    std::shared_ptr<learner::Tail> tail_, next_tail_;  ///< Of `base_`, and of `fit_`.
    std::shared_ptr<void> replaced_;
  };
  /// True for one caller until `release_refit`, so that agents who share a policy do not all refit it.
  bool claim_refit();
  void release_refit();
  /// Given `most_samples`, it learns from no more than that, or than the present fit did if that is more. The
  /// most redundant are passed over, and the policy keeps them. `LearnOptions::max_samples` overrides it.
  Refit begin_refit(std::uint64_t most_samples = 0) const;
  /// Does most of the work of `adopt` beforehand, with no lock.
  void catch_up(Refit& refit) const;
  /// Swaps a computed fit in, unless another came first or samples were hidden meanwhile. Destroying `refit`
  /// frees the old one.
  bool adopt(Refit& refit);
  /// Learns from every sample now, unless the fit already has. Threads that ask at once share the work.
  Status refit(const Effort& effort = {});
  /// Refits it as the `BackgroundOptions` allow.
  BackgroundJob& background_refit();
  /// Why that failed, once. It takes no lock unless it did.
  Status background_failure();
  /// Takes samples out at once: from evidence, explanations, `teaching` and saved files. The trees keep their
  /// trace until the next refit. Returns how many went. A name that could mean several recordings is refused.
  Result<std::size_t> hide(const Selection& selection);
  /// Hides samples and refits, which leaves the policy as if it had never seen them.
  Result<std::size_t> forget(const Selection& selection, const Effort& effort = {});

  /// The policy's insides as they were when it was read. Reading takes no lock and never holds up teaching.
  struct Reading {
    std::shared_ptr<const learner::Edition> edition;
    const learner::Fit& fit;
    const learner::Tail& tail;
  };
  Reading read() const;
  /// The present fit, to keep.
  std::shared_ptr<const learner::Fit> fit() const;

 private:
  struct State;
  explicit Policy(std::shared_ptr<State> state) : state_(std::move(state)) {}
  static std::shared_ptr<State> owner_of(std::shared_ptr<State> state);
  static Result<Policy> learn_from(const learner::Fit* start, Recording recording,
                                   const LearnOptions& options, const Effort& effort);
  void refit_in_background();
  void start_from(std::shared_ptr<const learner::Fit> model);

  std::shared_ptr<State> state_;
};

/// A new policy whose file takes at most `bytes`, made by dropping the most redundant samples. It keeps to
/// that count of samples as it is taught more.
Result<Policy> pruned_to(const Policy& policy, std::size_t bytes, const Effort& effort = {});

}  // namespace understudy
