#pragma once

#include <list>
#include <mutex>

#include "core/background.hpp"
#include "core/mirror.hpp"
#include "learner/editions.hpp"
#include "learner/policy.hpp"

namespace understudy {

namespace learner {
/// Learns from at most `options.max_samples` of the samples, on top of the `shipped` model if there is one.
Result<std::shared_ptr<const Fit>> fit_within_budget(const Schema& schema, Episodes episodes,
                                                     const LearnOptions& options, const Effort& effort,
                                                     const std::shared_ptr<const Fit>& shipped = {},
                                                     const Fit::Course& course = {});
}  // namespace learner

struct Policy::State {
  Schema schema;
  LearnOptions options;
  Labels labels;
  std::shared_ptr<const Tuning> tuning;
  std::optional<Mirror> mirror;  ///< If samples are mirrored.

  std::mutex writing;  ///< Held to change what follows, but never to read it.
  learner::Editions editions;
  std::atomic<std::uint64_t> spells = 0;
  bool spells_counted = false;
  std::atomic<bool> refit_claimed = false;
  Status failure;  ///< Of the last background refit, until it is reported.
  std::atomic<bool> failed = false;
  /// Fresh samples that fits have taken in. Teaching frees a few at a time, because after thousands are freed
  /// at once, even by another thread, the allocator sorts them on the game's next call.
  std::list<std::vector<std::shared_ptr<const learner::Tail::Entry>>> spent;

  /// Where it came from, which is never stored.
  struct Lineage {
    std::vector<std::size_t> files;  ///< A hash of each that it was read from or written as.
    std::vector<std::filesystem::path> sources;
  };
  Lineage lineage;

  std::mutex refitting;                     ///< Held throughout `Policy::refit`.
  std::atomic<unsigned> refit_callers = 0;  ///< In it, or waiting to be.
  std::atomic<std::uint64_t> refits_begun = 0;
  std::uint64_t last_refit_adopted = 0;

  /// It comes last, so that it stops before the rest goes. Its handle owns nothing.
  BackgroundJob job{
      [this] { Policy(std::shared_ptr<State>(std::shared_ptr<State>(), this)).refit_in_background(); }};
};

}  // namespace understudy
