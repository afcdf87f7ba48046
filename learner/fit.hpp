#pragma once

#include "core/work.hpp"
#include "learner/coverage.hpp"
#include "learner/skill/skill.hpp"

namespace understudy::learner {

/// Two actuators' choices that the teacher never made together, although both were common.
struct Clash {
  std::uint32_t actuator = 0;
  std::uint32_t choice = 0;
  std::uint32_t earlier_actuator = 0;
  std::uint32_t earlier_choice = 0;

  friend void fields(auto& io, Clash& c) { io(c.actuator, c.choice, c.earlier_actuator, c.earlier_choice); }
};

/// What was learned from a fixed set of episodes. It never changes.
struct Fit {
  Features layout;
  Episodes episodes;
  std::size_t sample_count = 0;
  std::vector<Source> sources;  ///< Of each example.
  std::vector<Skill> skills;    ///< For each actuator.
  std::vector<Clash> clashes;
  Coverage coverage;
  Calibration joint{
      {1, 0}};  ///< Actuators' errors go together, so the product of their qualities needs correcting.
  std::optional<float> agreement;  ///< With the teacher, on held-out episodes.
  /// Of its graphs, so that an agent notices when its place in them is lost. Saving and loading keep it.
  std::uint64_t fingerprint = 0;

  static Fit learn(const Schema& schema, Episodes episodes, const LearnOptions& options, unsigned threads,
                   const Progress& progress);
  /// Rebuilds what a file leaves out. False if what it did hold makes no sense.
  bool restore(const Schema& schema, Episodes taught, const LearnOptions& options, unsigned threads);

  const Sample& sample(const Source& source) const {
    return episodes[source.episode]->samples[source.sample];
  }

  friend void fields(auto& io, Fit& f) { io(f.skills, f.clashes, f.coverage, f.joint, f.agreement); }
};

/// At most `options.max_samples` of the episodes' samples. Clips of common situations and actions go first,
/// oldest first.
Episodes pruned(const Schema& schema, const Episodes& episodes, const LearnOptions& options,
                unsigned threads);

}  // namespace understudy::learner
