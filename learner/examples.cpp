#include "learner/examples.hpp"

#include <algorithm>
#include <optional>

#include "core/mirror.hpp"
#include "core/work.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t block_count = std::size_t{3} * fold_count;

}  // namespace

Examples::Examples(const Features& features, const Episodes& episodes, const LearnOptions& options,
                   unsigned threads)
    : layout_(features) {
  std::optional<Mirror> mirror;
  if (options.mirror && features.schema().spec().mirror) mirror = *Mirror::of(features.schema());
  for (std::uint32_t episode = 0; episode < episodes.size(); ++episode) {
    for (const bool mirrored : {false, true}) {
      if (mirrored && !mirror) break;
      bool continues = false;
      for (std::uint32_t index = 0; index < episodes[episode]->samples.size(); ++index) {
        const Sample& sample = episodes[episode]->samples[index];
        const bool taught = sample.driver == DrivenBy::teacher && sample.weight > 0;
        if (taught) {
          Example& example = examples_.emplace_back(Example{{episode, index, mirrored},
                                                            sample.situation,
                                                            sample.action,
                                                            sample.weight,
                                                            sample.correction,
                                                            continues});
          if (mirrored) {
            mirror->reflect_situation(sample.situation, reflections_.emplace_back());
            example.situation = reflections_.back();
            mirror->reflect_action(sample.action, reflections_.emplace_back());
            example.action = reflections_.back();
          }
        }
        continues = taught;
      }
    }
  }

  constexpr std::size_t batch = 4096;
  features_ = Matrix(size(), features.size());
  parallel_for((size() + batch - 1) / batch, threads, [&](std::size_t index) {
    Values row_features;
    std::vector<std::uint32_t> order;
    for (std::size_t row = index * batch; row < std::min(size(), (index + 1) * batch); ++row) {
      features.extract(examples_[row].situation, row_features, order);
      std::ranges::copy(row_features, features_[row].begin());
    }
  });
  assign_folds(episodes.size());
  spreads_ = spreads_of(features_);
}

// Neighbouring frames leak, and so do the team-mates of one play, so folds are long runs of whole episodes.
// A few long episodes are cut by time instead.
void Examples::assign_folds(std::size_t episode_count) {
  std::vector<std::size_t> starts(episode_count + 1);
  for (const Example& example : examples_)
    starts[example.source.episode + 1] += example.source.mirrored ? 0 : 1;
  const std::size_t longest = *std::ranges::max_element(starts);
  for (std::size_t episode = 0; episode < episode_count; ++episode) starts[episode + 1] += starts[episode];
  const bool whole_episodes = longest * fold_count <= starts.back();
  std::size_t place = 0;
  for (std::size_t row = 0; row < size(); ++row) {
    const Source& source = examples_[row].source;
    const bool same_run = row > 0 && examples_[row - 1].source.episode == source.episode &&
                          examples_[row - 1].source.mirrored == source.mirrored;
    place = same_run && !whole_episodes ? place + 1 : starts[source.episode];
    examples_[row].fold = static_cast<std::uint8_t>(place * block_count / starts.back() % fold_count);
  }
}

}  // namespace understudy::learner
