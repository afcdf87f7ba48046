#include "learner/examples.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "core/mirror.hpp"
#include "core/work.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t block_count = std::size_t{3} * fold_count;

/// Whether one sensor value tells what one action value was a moment ago, both when the action is held and
/// when it changes. A learner that sees such a value copies it, and then never starts anything.
bool is_echo(const Examples& examples, const std::array<std::vector<std::size_t>, 2>& held_and_changed,
             std::size_t value, const Actuator& actuator, std::size_t part) {
  const auto sensed = [&](std::size_t row) { return examples[row].situation.subspan(value, 1); };
  const auto before = [&](std::size_t row) {
    return examples[row - 1].action.subspan(actuator.offset + part, 1);
  };
  // A discrete action may be echoed under other numbers.
  std::map<float, float> meanings;
  for (const std::vector<std::size_t>& rows : held_and_changed) {
    std::size_t misses = 0;
    for (const std::size_t row : rows) {
      const bool coded = actuator.discrete() && !std::isnan(sensed(row)[0]);
      const bool hit = coded
                           ? meanings.emplace(sensed(row)[0], before(row)[0]).first->second == before(row)[0]
                           : same_values(sensed(row), before(row));
      if (!hit && ++misses > rows.size() / 20) return false;
      if (meanings.size() > std::max<std::size_t>(actuator.categories.size(), 2) + 1) return false;
    }
  }
  return true;
}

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
  find_echoes();
  measure_spreads();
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

void Examples::find_echoes() {
  const Schema& schema = layout_.schema();
  echo_values_.assign(schema.fixed_size(), false);
  for (const Actuator& actuator : schema.actuators()) {
    for (std::size_t part = 0; part < actuator.size; ++part) {
      std::array<std::vector<std::size_t>, 2> held_and_changed;
      for (std::size_t row = 1; row < size(); ++row) {
        if (!examples_[row].continues || examples_[row].source.mirrored) continue;
        const auto at = [&](std::size_t index) {
          return examples_[index].action.subspan(actuator.offset + part, 1);
        };
        std::vector<std::size_t>& rows = held_and_changed[same_values(at(row), at(row - 1)) ? 0 : 1];
        if (rows.size() < 2000) rows.push_back(row);
      }
      if (held_and_changed[1].size() < 10 || (actuator.discrete() && held_and_changed[0].size() < 10))
        continue;
      for (std::size_t value = 0; value < echo_values_.size(); ++value) {
        if (is_echo(*this, held_and_changed, value, actuator, part)) echo_values_[value] = true;
      }
    }
  }

  std::size_t part = 0;
  for (std::size_t feature = 0; feature < layout_.size(); ++feature, ++part) {
    const std::uint32_t index = layout_.descriptions()[feature].sensor;
    if (feature > 0 && layout_.descriptions()[feature - 1].sensor != index) part = 0;
    const Sensor& sensor = schema.sensors()[index];
    const bool by_part = sensor.kind == Kind::array && !sensor.optional;
    echo_features_.push_back(sensor.kind != Kind::entities &&
                             echo_values_[sensor.offset + (by_part ? part : 0)]);
    for (std::size_t row = 0; echo_features_.back() && row < size(); ++row) features_[row][feature] = 0;
  }
}

void Examples::measure_spreads() {
  std::vector<double> sums(layout_.size());
  std::vector<double> squares(layout_.size());
  for (std::size_t row = 0; row < size(); ++row) {
    for (std::size_t feature = 0; feature < sums.size(); ++feature) {
      const double value = static_cast<double>(features_[row][feature]) - features_[0][feature];
      sums[feature] += value;
      squares[feature] += value * value;
    }
  }
  const auto count = static_cast<double>(std::max<std::size_t>(size(), 1));
  for (std::size_t feature = 0; feature < sums.size(); ++feature) {
    spreads_.push_back(static_cast<float>(
        std::sqrt(std::max(0.0, squares[feature] - sums[feature] * sums[feature] / count) / count)));
  }
}

}  // namespace understudy::learner
