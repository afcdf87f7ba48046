#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "learner/policy.hpp"
#include "studies/experiment/run.hpp"
#include "studies/outside/match.hpp"

namespace understudy::experiment {

/// A contender, made ready for one run. Scripts and rules have no driver.
class Entrant {
 public:
  /// Learns from `taught`, or starts the contender's program in `folder`. `game` is null for one of ours.
  Entrant(const Run& run, const Recording& taught, const std::filesystem::path& folder,
          std::shared_ptr<outside::Program> game);
  Entrant(const Entrant&) = delete;

  Cloned<Driver> driver;
  std::optional<std::size_t> bytes, shipped_bytes;  ///< Of its policy's file.
  double step_seconds = 0;                          ///< Of its teaching; 0 if that has no times.
  Values tolerances;                                ///< If it is a policy in a game that is not ours.

 private:
  MakeEnvironment practice(const Task& task, const Policy& policy) const;
  void perform(const Policy& policy, const Run& run);
  void start_program(const Run& run, const Recording& taught, const std::filesystem::path& folder);

  /// A folder that goes when it does.
  struct Scratch {
    std::filesystem::path path;
    ~Scratch();
  };

  std::shared_ptr<outside::Program> game_;
  Scratch scratch_;
};

}  // namespace understudy::experiment
