#pragma once

#include "core/work.hpp"
#include "learner/choose/skill.hpp"
#include "learner/graph/clips.hpp"
#include "learner/judge/coverage.hpp"
#include "learner/move/movement.hpp"

namespace understudy::learner {

/// Samples of one episode this close in time are the same moment.
inline constexpr double moment_seconds = 1;

/// What a rehearsal on held-out episodes showed.
struct Report {
  enum class Fault : std::uint8_t { never_varied, too_little, learned_nothing, would_freeze };

  /// Agreement with the teacher: the clone's, that of his commonest action, and that of repeating his last.
  std::optional<float> agreement, commonest, repeating;
  std::vector<std::optional<Fault>> faults;  ///< For each actuator.

  friend void fields(auto& io, Report& r) { io(r.agreement, r.commonest, r.repeating, r.faults); }
};

/// What was learned from a fixed set of episodes. It never changes. Its `fields` are the model, which decides
/// by itself and is all that ships. Its `provenance` leads from there back to the episodes.
struct Fit {
  Perception perception;
  Episodes episodes;
  std::size_t sample_count = 0;
  std::optional<double> step_seconds;
  std::vector<Source> sources;  ///< Of each example.
  std::vector<Skill> skills;    ///< For each actuator.
  Clips clips;
  Movement movement;  ///< It follows the other fields, in a schema that has a mover.
  Coverage coverage;
  /// Actuators' errors go together, so the product of their qualities needs correcting.
  Logistic joint{{1, 0}};
  Report report;
  /// So that an agent notices when the past that it keeps is of another fit. Saving and loading keep it.
  std::uint64_t fingerprint = 0;
  /// The model that this was taught on top of, if any.
  std::shared_ptr<const Fit> shipped;
  /// The weight of the examples around each of its exemplars, by skill and cell.
  std::vector<std::vector<Values>> claims;

  /// For learning that takes long.
  struct Course {
    const Fit* start;  ///< Whose movement to go on from, or null.
    std::function<void(const Fit&)> draft;
  };
  static Fit learn(const Schema& schema, Episodes episodes, const LearnOptions& options, unsigned threads,
                   const Progress& progress, const Course& course = {});
  /// Completes a model that was read from a file. False if it makes no sense.
  bool restore(const Schema& schema);
  /// Likewise, with its provenance.
  bool restore(const Schema& schema, Episodes taught, const LearnOptions& options);

  void lay_over(std::shared_ptr<const Fit> model, const LearnOptions& options);
  /// Its share of all the teaching of a situation, beside the shipped model's.
  float claim_on(ValueView situation, Percept& percept) const;
  /// The fit that speaks for the policy as a whole.
  const Fit& main() const { return shipped ? *shipped : *this; }

  /// Whether two whole actions count as the same for one actuator, or for them all.
  bool same_part(std::size_t actuator, ValueView a, ValueView b) const;
  bool same_action(ValueView a, ValueView b) const;

  const Schema& schema() const { return perception.schema(); }
  const Features& layout() const { return perception.layout(); }
  const Sample& sample(const Source& source) const {
    return episodes[source.episode]->samples[source.sample];
  }

  friend void fields(auto& io, Fit& f) {
    io(f.perception, f.step_seconds, f.skills, f.clips, f.coverage, f.joint, f.report, f.fingerprint);
  }
  friend void provenance(auto& io, Fit& f) {
    for (Skill& skill : f.skills) provenance(io, skill);
  }
};

/// At most `options.max_samples` of the episodes' samples. Clips of common situations and actions go first,
/// oldest first.
Episodes pruned(const Schema& schema, const Episodes& episodes, const LearnOptions& options,
                unsigned threads);

}  // namespace understudy::learner
