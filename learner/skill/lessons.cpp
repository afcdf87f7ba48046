#include "learner/skill/lessons.hpp"

#include <algorithm>
#include <numeric>

namespace understudy::learner {
namespace {

constexpr std::uint32_t longest_delay = 8;

Problem inputs_of(const Lessons& lessons) {
  Problem problem{.ignored = lessons.ignored};
  for (std::size_t index = 0; index < lessons.items.size(); ++index) {
    problem.inputs.push_back(lessons.features(index));
    problem.weights.push_back(lessons.example(index).weight);
    problem.folds.push_back(lessons.fold(index));
  }
  return problem;
}

/// How many lessons run unbroken up to each.
std::vector<std::uint32_t> run_lengths(const Lessons& lessons) {
  std::vector<std::uint32_t> lengths;
  lengths.reserve(lessons.items.size());
  for (const Lesson& lesson : lessons.items) lengths.push_back(lesson.continues ? lengths.back() + 1 : 0);
  return lengths;
}

}  // namespace

bool Lessons::alike(std::size_t a, std::size_t b) const {
  return items[a].choice == items[b].choice && items[a].rank == items[b].rank &&
         agree(offsets[a], offsets[b], tolerance);
}

Problem Lessons::choosing() const {
  Problem problem = inputs_of(*this);
  problem.targets.width = choices.size();
  for (const Lesson& lesson : items) problem.targets.classes.push_back(lesson.choice);
  return problem;
}

Problem Lessons::measuring() const {
  Problem problem = inputs_of(*this);
  problem.targets = {offsets.columns(), {}, offsets};
  return problem;
}

Problem Lessons::telling() const {
  return choices.size() > 1 || std::isnan(offsets[0][0]) ? choosing() : measuring();
}

Lessons delayed(const Lessons& lessons, std::uint32_t delay) {
  Lessons shifted = lessons;
  const std::vector<std::uint32_t> lengths = run_lengths(lessons);
  for (std::size_t index = 0; index < shifted.items.size(); ++index)
    shifted.items[index].seen -= std::min(delay, lengths[index]);
  return shifted;
}

// Only changes count: while an action is held, its own effects give it away at any delay.
std::uint32_t estimate_delay(const Lessons& lessons, const Growth& growth) {
  const std::vector<std::uint32_t> lengths = run_lengths(lessons);
  const auto held_out = [&](std::size_t index) { return lessons.fold(index) < 2; };
  std::vector<std::uint32_t> changes;
  std::vector<std::uint32_t> taught;
  for (std::uint32_t index = 0; index < lengths.size(); ++index) {
    if (!held_out(index)) taught.push_back(index);
    if (held_out(index) && lengths[index] >= 3 && !lessons.alike(index, index - 1)) changes.push_back(index);
  }
  if (changes.size() < 30 || taught.size() < 100) return 0;

  Forest::Scratch scratch;
  const auto errors_at = [&](std::uint32_t delay) {
    const Problem problem = delayed(lessons, delay).telling();
    const Forest forest = Forest::sketch(problem.subset(taught), growth);
    Values errors;
    // A forest that knows the delay gets the moment before the change right as well.
    for (std::size_t at = 0; at < changes.size(); at += stride_for(changes.size(), 2000)) {
      errors.push_back(forest.squared_error(problem, changes[at], scratch) +
                       forest.squared_error(problem, changes[at] - 1, scratch));
    }
    return errors;
  };
  std::uint32_t best = 0;
  Values least = errors_at(0);
  for (std::uint32_t delay = 1; delay <= longest_delay && (best == 0 || delay <= best + 2); ++delay) {
    Values errors = errors_at(delay);
    double gain = 0;
    double squares = 0;
    for (std::size_t at = 0; at < errors.size(); ++at) {
      gain += least[at] - errors[at];
      squares += (least[at] - errors[at]) * (least[at] - errors[at]);
    }
    const bool clear =
        gain > 3 * std::sqrt(squares) && gain > 0.05 * std::accumulate(least.begin(), least.end(), 0.0);
    if (best == 0 ? clear : gain > 0) {
      best = delay;
      least = std::move(errors);
    }
  }
  return best;
}

}  // namespace understudy::learner
