#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/episode.hpp"
#include "core/mirror.hpp"
#include "learner/options.hpp"
#include "learner/perceive/perception.hpp"
#include "learner/score/problem.hpp"

namespace understudy::learner {

using Episodes = std::vector<std::shared_ptr<const Episode>>;

Episodes shared(std::vector<Episode> episodes);
std::size_t count_samples(const Episodes& episodes);

/// The usual time from one sample to the next. Files without times count a second a step, so that is none.
std::optional<double> step_seconds_of(const Episodes& episodes);

/// Where an example came from.
struct Source {
  std::uint32_t episode = 0;
  std::uint32_t sample = 0;
  bool mirrored = false;
};

/// What mirrors the samples, if they are mirrored.
std::optional<Mirror> mirror_for(const Schema& schema, const LearnOptions& options);
/// Of each example: an episode's taught samples, then their mirror images.
std::vector<Source> sources_of(const Episodes& episodes, bool mirror);

struct Example {
  Source source;
  ValueView situation;
  ValueView action;
  float weight = 1;
  bool correction = false;
  bool continues = false;  ///< The example before it is the sample before it.
  std::uint8_t fold = 0;
};

/// The teacher's samples and their mirror images, in order.
class Examples {
 public:
  /// The perception and episodes must outlive it.
  Examples(const Perception& perception, const Episodes& episodes, const LearnOptions& options);
  Examples(const Examples&) = delete;

  std::size_t size() const { return examples_.size(); }
  const Example& operator[](std::size_t row) const { return examples_[row]; }
  const Perception& perception() const { return perception_; }
  const Schema& schema() const { return perception_.schema(); }
  const Features& layout() const { return perception_.layout(); }
  /// The steps in a tenth of a second, and at least one. The learner's spans of time are counted in these.
  float beat() const { return beat_; }
  /// The action before an example's, or one that is all absent.
  ValueView last_action(std::size_t row) const {
    return examples_[row].continues ? examples_[row - 1].action : no_action_;
  }

  /// Works out each one's features. Returns the stand-ins that it put in place of absent ones.
  Values perceive(unsigned threads);
  const Matrix& features() const { return features_; }
  /// Each feature's standard deviation.
  const Values& spreads() const { return spreads_; }

 private:
  void assign_folds(const Episodes& episodes);

  const Perception& perception_;
  float beat_;
  Values no_action_;
  std::vector<Example> examples_;
  std::deque<Values> reflections_;
  Matrix features_;
  Values spreads_;
};

/// Puts a value above all those of its column in place of each absent one, so that a thing that is not there
/// reads as far away and not as near. Returns those values.
Values fill_absent(Matrix& features);

}  // namespace understudy::learner
