#include "studies/style.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"

namespace understudy {
namespace {

/// Calls `use(index, value)` for each style measure that has a value: a side with no passes has no pass
/// length.
template <class Use>
void for_style(const Statistics& statistics, Use use) {
  for (std::size_t index = 0; index < statistics.measures.size(); ++index) {
    const Measure& measure = statistics.measures[index];
    if (measure.style && measure.over > 0) use(index, measure.value());
  }
}

}  // namespace

StyleClassifier::StyleClassifier(const std::vector<Examples>& examples) {
  const auto too_few = [](const Examples& some) { return some.matches.size() < 2; };
  if (examples.empty() || std::ranges::any_of(examples, too_few)) {
    throw Refusal("a style classifier needs a teacher, and two or more matches for each");
  }
  const std::size_t measures = examples.front().matches.front().measures.size();
  variances_.resize(measures);
  std::vector<double> counts(measures);
  for (const auto& [teacher, matches] : examples) {
    Statistics total;
    for (const Statistics& match : matches) total += match;
    Centre& centre = centres_.emplace_back(Centre{teacher, std::vector<double>(measures)});
    for_style(total, [&](std::size_t index, double value) { centre.means[index] = value; });
    for (const Statistics& match : matches) {
      for_style(match, [&](std::size_t index, double value) {
        variances_[index] += std::pow(value - centre.means[index], 2);
        ++counts[index];
      });
    }
  }
  constexpr double least_variance = 1e-6;
  for (std::size_t index = 0; index < measures; ++index) {
    variances_[index] = std::max(variances_[index] / std::max(counts[index], 1.0), least_variance);
  }
}

StyleClassifier StyleClassifier::of_teachers(const TeamGame& game, const std::vector<std::string>& teachers,
                                             const MatchOptions& options) {
  std::vector<Examples> examples(teachers.size());
  for (std::size_t a = 0; a < teachers.size(); ++a) {
    examples[a].teacher = teachers[a];
    for (std::size_t b = a; b < teachers.size(); ++b) {
      for (const auto& [first, second] : play_matches(game, {teachers[a]}, {teachers[b]}, options).matches) {
        examples[a].matches.push_back(first.statistics);
        examples[b].matches.push_back(second.statistics);
      }
    }
  }
  return StyleClassifier(examples);
}

const std::string& StyleClassifier::classify(const Statistics& statistics) const {
  const auto away = [&](const Centre& centre) { return distance(statistics, centre.name); };
  return std::ranges::min_element(centres_, {}, away)->name;
}

double StyleClassifier::distance(const Statistics& statistics, std::string_view teacher) const {
  const Centre* centre = find_named(centres_, teacher);
  if (centre == nullptr)
    throw Refusal("the style classifier was not fitted on '" + std::string(teacher) + "'");
  double sum = 0;
  double count = 0;
  for_style(statistics, [&](std::size_t index, double value) {
    sum += std::pow(value - centre->means.at(index), 2) / variances_[index];
    ++count;
  });
  return std::sqrt(sum / std::max(count, 1.0));
}

}  // namespace understudy
