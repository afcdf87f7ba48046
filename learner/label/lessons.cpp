#include "learner/label/lessons.hpp"

#include <algorithm>

namespace understudy::learner {
namespace {

Problem inputs_of(const Lessons& lessons) {
  Problem problem;
  for (std::size_t index = 0; index < lessons.items.size(); ++index)
    problem.add(lessons.features(index), lessons.example(index).weight, lessons.fold(index),
                lessons.items[index].seen);
  return problem;
}

}  // namespace

bool Lessons::passing() const {
  constexpr std::ptrdiff_t longest_moment = 10;
  const std::ptrdiff_t chances = std::ranges::count(items, false, &Lesson::continues);
  const bool aimed = actuator.kind == Kind::point || actuator.kind == Kind::target;
  return !actuator.available_when.empty() && (aimed || std::ssize(items) < longest_moment * chances);
}

bool Lessons::alike(std::size_t a, std::size_t b) const {
  return items[a].choice == items[b].choice && items[a].rank == items[b].rank &&
         agree(offsets[a], offsets[b], tolerance);
}

Rows Lessons::ignored() const {
  Rows all;
  std::ranges::set_union(echoes, examples.perception().past_features(), std::back_inserter(all));
  return all;
}

Problem Lessons::choosing() const {
  Problem problem = inputs_of(*this);
  problem.ignored = ignored();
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
  if (choices.size() > 1 || std::isnan(offsets[0][0])) return choosing();
  Problem problem = measuring();
  problem.ignored = examples.perception().past_features();
  return problem;
}

Lessons delayed(const Lessons& lessons, std::uint32_t delay) {
  Lessons shifted = lessons;
  std::uint32_t unbroken = 0;  // How many lessons run unbroken up to this one.
  for (Lesson& lesson : shifted.items) {
    unbroken = lesson.continues ? unbroken + 1 : 0;
    lesson.seen -= std::min(delay, unbroken);
  }
  return shifted;
}

}  // namespace understudy::learner
