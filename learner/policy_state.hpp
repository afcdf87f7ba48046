#pragma once

#include <mutex>

#include "core/mirror.hpp"
#include "learner/editions.hpp"
#include "learner/policy.hpp"

namespace understudy {

struct Policy::State {
  Schema schema;
  LearnOptions options;
  Labels labels;
  std::shared_ptr<const Tuning> tuning;
  learner::Features layout;
  std::optional<Mirror> mirror;  ///< If samples are mirrored.

  std::mutex writing;  ///< Held to change what follows, but never to read it.
  learner::Editions editions;
  std::atomic<std::uint64_t> spells = 0;
  std::atomic<bool> refit_claimed = false;

  /// Where it came from, which is never stored.
  struct Lineage {
    std::vector<std::size_t> files;  ///< A hash of each that it was read from or written as.
    std::vector<std::filesystem::path> sources;
  };
  Lineage lineage;
};

}  // namespace understudy
