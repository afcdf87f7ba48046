#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "core/episode.hpp"
#include "core/mirror.hpp"
#include "learner/features.hpp"
#include "learner/forest/matrix.hpp"
#include "learner/options.hpp"

namespace understudy::learner {

using Episodes = std::vector<std::shared_ptr<const Episode>>;

Episodes shared(std::vector<Episode> episodes);
std::size_t count_samples(const Episodes& episodes);

inline constexpr int fold_count = 5;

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

/// The teacher's samples and their mirror images, in order, with their features.
class Examples {
 public:
  /// The episodes must outlive it.
  Examples(const Features& features, const Episodes& episodes, const LearnOptions& options, unsigned threads);
  Examples(const Examples&) = delete;

  std::size_t size() const { return examples_.size(); }
  const Example& operator[](std::size_t row) const { return examples_[row]; }
  const Features& layout() const { return layout_; }
  const Matrix& features() const { return features_; }
  /// Each feature's standard deviation.
  const Values& spreads() const { return spreads_; }

 private:
  void assign_folds(const Episodes& episodes);

  const Features& layout_;
  std::vector<Example> examples_;
  std::deque<Values> reflections_;
  Matrix features_;
  Values spreads_;
};

}  // namespace understudy::learner
