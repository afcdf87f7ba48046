#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "learner/policy.hpp"
#include "studies/experiment/run.hpp"

namespace understudy::experiment {

/// A contender, made ready for one run. Scripts and rules have no driver.
class Entrant {
 public:
  /// Learns from `taught`, or starts the contender's program in `folder`.
  Entrant(const Run& run, const Recording& taught, const std::filesystem::path& folder);
  Entrant(const Entrant&) = delete;

  Cloned<Driver> driver;
  std::optional<std::size_t> bytes;  ///< Of its policy's file.

 private:
  void perform(const Policy& policy, const Run& run);
  void start_program(const Run& run, const Recording& taught, const std::filesystem::path& folder);

  /// A folder that goes when it does.
  struct Scratch {
    std::filesystem::path path;
    ~Scratch();
  };

  Scratch scratch_;
};

}  // namespace understudy::experiment
