#include "learner/label/dataset.hpp"

#include <algorithm>

namespace understudy::learner {
namespace {

Problem inputs_of(const Dataset& data) {
  Problem problem;
  for (std::size_t index = 0; index < data.items.size(); ++index)
    problem.add(data.features(index), data.example(index).weight, data.fold(index), data.items[index].seen);
  return problem;
}

}  // namespace

bool Dataset::passing() const {
  constexpr std::ptrdiff_t longest_moment = 10;
  const std::ptrdiff_t chances = std::ranges::count(items, false, &Instance::continues);
  const bool aimed = actuator.kind == Kind::point || actuator.kind == Kind::target;
  return !actuator.available_when.empty() && (aimed || std::ssize(items) < longest_moment * chances);
}

bool Dataset::alike(std::size_t a, std::size_t b) const {
  return items[a].choice == items[b].choice && items[a].rank == items[b].rank &&
         agree(offsets[a], offsets[b], tolerance);
}

Rows Dataset::ignored() const {
  Rows all;
  std::ranges::set_union(echoes, examples.perception().past_features(), std::back_inserter(all));
  return all;
}

Problem Dataset::choosing() const {
  Problem problem = inputs_of(*this);
  problem.ignored = ignored();
  problem.targets.width = choices.size();
  for (const Instance& instance : items) problem.targets.classes.push_back(instance.choice);
  return problem;
}

Problem Dataset::measuring() const {
  Problem problem = inputs_of(*this);
  problem.targets = {offsets.columns(), {}, offsets};
  return problem;
}

Problem Dataset::telling() const {
  if (choices.size() > 1 || std::isnan(offsets[0][0])) return choosing();
  Problem problem = measuring();
  problem.ignored = examples.perception().past_features();
  return problem;
}

Dataset delayed(const Dataset& data, std::uint32_t delay) {
  Dataset shifted = data;
  std::uint32_t unbroken = 0;  // How many instances run unbroken up to this one.
  for (Instance& instance : shifted.items) {
    unbroken = instance.continues ? unbroken + 1 : 0;
    instance.seen -= std::min(delay, unbroken);
  }
  return shifted;
}

}  // namespace understudy::learner
