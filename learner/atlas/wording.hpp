#pragma once

#include "learner/atlas.hpp"
#include "learner/choose/skill.hpp"

namespace understudy::learner {

/// One condition for each feature on the path, in the order of their last splits.
std::vector<Atlas::Condition> conditions_of(const Perception& layout, const std::vector<Tree::Bound>& path);

/// Actions of one choice, added up.
struct ActionSum {
  static constexpr std::size_t most_parts = 16;

  std::size_t count = 0;
  std::array<double, most_parts> parts{};
  double squares = 0;

  void add(ValueView action);
  void add(const ActionSum& more);
};

/// Such as "left", "to ball" or "≈ (1.2, -0.4)".
std::string name_of_action(const Schema& schema, const Actuator& actuator, const Skill& skill,
                           std::uint32_t choice, const ActionSum& sum);

}  // namespace understudy::learner
