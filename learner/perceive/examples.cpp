#include "learner/perceive/examples.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "core/work.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t block_count = std::size_t{3} * fold_count;
constexpr std::size_t closing_samples = 10;

/// For each episode, the first one of the same play. Team-mates are known by how their episodes close: at the
/// same time they sensed some moving anchor in the very same place. A copy of a long episode is of the same
/// play too.
std::vector<std::size_t> plays_of(const Schema& schema, const Episodes& episodes) {
  std::map<std::pair<double, Values>, std::size_t> witnesses;
  std::map<Values, std::size_t> copies;
  std::vector<std::size_t> plays;
  for (const auto& episode : episodes) {
    std::size_t play = plays.size();
    const auto closing = std::span(episode->samples).last(std::min(episode->samples.size(), closing_samples));
    for (std::size_t at = 1; at < closing.size(); ++at) {
      for (const Sensor& sensor : schema.sensors()) {
        if (!sensor.anchor || sensor.name == schema.spec().origin) continue;
        const ValueView place = sensor.in(closing[at].situation);
        if (!(distance(place, sensor.in(closing[at - 1].situation)) > 0)) continue;
        const std::size_t first =
            witnesses.try_emplace({closing[at].time, {place.begin(), place.end()}}, plays.size())
                .first->second;
        if (first < plays.size()) play = plays[first];
      }
    }
    if (episode->samples.size() >= 2 * closing_samples) {
      Values whole;
      for (std::size_t at = 0; at < episode->samples.size(); at += stride_for(episode->samples.size(), 50))
        whole.insert(whole.end(), episode->samples[at].situation.begin(),
                     episode->samples[at].situation.end());
      std::erase_if(whole, [](float value) { return std::isnan(value); });
      const std::size_t first = copies.try_emplace(std::move(whole), plays.size()).first->second;
      if (first < plays.size()) play = plays[first];
    }
    plays.push_back(play);
  }
  return plays;
}

}  // namespace

Episodes shared(std::vector<Episode> episodes) {
  Episodes all;
  for (Episode& episode : episodes) all.push_back(std::make_shared<Episode>(std::move(episode)));
  return all;
}

std::size_t count_samples(const Episodes& episodes) {
  std::size_t count = 0;
  for (const auto& episode : episodes) count += episode->samples.size();
  return count;
}

std::optional<Mirror> mirror_for(const Schema& schema, const LearnOptions& options) {
  return options.mirror && schema.spec().mirror ? std::optional(*Mirror::of(schema)) : std::nullopt;
}

std::vector<Source> sources_of(const Episodes& episodes, bool mirror) {
  std::vector<Source> sources;
  sources.reserve(count_samples(episodes) * (mirror ? 2 : 1));
  for (std::uint32_t episode = 0; episode < episodes.size(); ++episode) {
    const std::vector<Sample>& samples = episodes[episode]->samples;
    for (const bool mirrored : {false, true}) {
      if (mirrored && !mirror) break;
      for (std::uint32_t index = 0; index < samples.size(); ++index) {
        if (samples[index].driver == DrivenBy::teacher && samples[index].weight > 0)
          sources.push_back({episode, index, mirrored});
      }
    }
  }
  return sources;
}

std::optional<double> step_seconds_of(const Episodes& episodes) {
  std::vector<double> steps;
  for (const auto& episode : episodes) {
    for (std::size_t at = 1; at < episode->samples.size(); ++at)
      steps.push_back(episode->samples[at].time - episode->samples[at - 1].time);
  }
  if (steps.empty()) return std::nullopt;
  // Presses between decisions make some steps short, and times that were rounded make all of them uneven.
  const double usual = nth_smallest(steps, steps.size() * 3 / 4);
  std::erase_if(steps, [&](double step) { return std::abs(step - usual) > usual / 8; });
  const double mean = std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
  return mean > 0 && mean != 1 ? std::optional(mean) : std::nullopt;
}

Values fill_absent(Matrix& features) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Values lowest(features.columns(), infinity);
  Values stand_ins(features.columns(), -infinity);
  for (std::size_t row = 0; row < features.rows(); ++row) {
    for (std::size_t column = 0; column < lowest.size(); ++column) {
      const float value = features[row][column];
      lowest[column] = std::isfinite(value) ? std::min(lowest[column], value) : lowest[column];
      stand_ins[column] = std::isfinite(value) ? std::max(stand_ins[column], value) : stand_ins[column];
    }
  }
  std::ranges::transform(stand_ins, lowest, stand_ins.begin(), [](float high, float low) {
    const float above = high + (high - low) / 4;
    return std::isfinite(above) ? above : 0;
  });
  for (std::size_t row = 0; row < features.rows(); ++row) {
    std::ranges::transform(features[row], stand_ins, features[row].begin(), [](float value, float stand_in) {
      return std::isfinite(value) ? value : stand_in;
    });
  }
  return stand_ins;
}

Examples::Examples(const Perception& perception, const Episodes& episodes, const LearnOptions& options)
    : perception_(perception),
      beat_(static_cast<float>(std::clamp(0.1 / step_seconds_of(episodes).value_or(1), 1.0, 100.0))),
      no_action_(perception.schema().action_size(), absent) {
  const std::optional<Mirror> mirror = mirror_for(perception.schema(), options);
  const std::vector<Source> sources = sources_of(episodes, mirror.has_value());
  examples_.reserve(sources.size());
  const Source* before = nullptr;
  for (const Source& source : sources) {
    const Sample& sample = episodes[source.episode]->samples[source.sample];
    const bool continues =
        before != nullptr && before->episode == source.episode && before->sample + 1 == source.sample;
    before = &source;
    Example& example = examples_.emplace_back(
        Example{source, sample.situation, sample.action, sample.weight, sample.correction, continues});
    if (!source.mirrored) continue;
    mirror->reflect_situation(sample.situation, reflections_.emplace_back());
    example.situation = reflections_.back();
    mirror->reflect_action(sample.action, reflections_.emplace_back());
    example.action = reflections_.back();
  }

  assign_folds(episodes);
}

Values Examples::perceive(unsigned threads) {
  constexpr std::size_t batch = 4096;
  std::vector<std::size_t> starts{0};
  for (std::size_t row = 0; row < size(); ++row) {
    if (!examples_[row].continues && row >= starts.back() + batch) starts.push_back(row);
  }
  starts.push_back(size());
  features_ = Matrix(size(), perception_.size());
  parallel_for(starts.size() - 1, threads, [&](std::size_t index) {
    Memory memory;
    Percept percept;
    for (std::size_t row = starts[index]; row < starts[index + 1]; ++row) {
      if (!examples_[row].continues) memory = {};
      perception_.perceive(examples_[row].situation, last_action(row), 1, memory, percept);
      std::ranges::copy(percept.row, features_[row].begin());
    }
  });
  Values stand_ins = fill_absent(features_);
  spreads_ = spreads_of(features_);
  return stand_ins;
}

// Neighbouring frames leak, and so do the team-mates of one play, so folds are long runs of whole plays. A
// few long plays are cut by time instead.
void Examples::assign_folds(const Episodes& episodes) {
  const std::vector<std::size_t> plays = plays_of(perception_.schema(), episodes);
  std::vector<std::size_t> lengths(episodes.size());
  std::vector<std::size_t> starts(episodes.size() + 1);
  for (const Example& example : examples_) {
    if (example.source.mirrored) continue;
    ++lengths[example.source.episode];
    ++starts[plays[example.source.episode] + 1];
  }
  const std::size_t longest = std::ranges::max(starts);
  for (std::size_t play = 0; play < episodes.size(); ++play) starts[play + 1] += starts[play];
  const bool whole_plays = longest * fold_count <= starts.back();
  std::size_t step = 0;
  for (std::size_t row = 0; row < size(); ++row) {
    const Source& source = examples_[row].source;
    const bool same_run = row > 0 && examples_[row - 1].source.episode == source.episode &&
                          examples_[row - 1].source.mirrored == source.mirrored;
    step = same_run && !whole_plays ? step + 1 : 0;
    const std::size_t play = plays[source.episode];
    const std::size_t place =
        starts[play] + step * (starts[play + 1] - starts[play]) / lengths[source.episode];
    examples_[row].fold = static_cast<std::uint8_t>(place * block_count / starts.back() % fold_count);
  }
}

}  // namespace understudy::learner
