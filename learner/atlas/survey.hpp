#pragma once

#include <map>

#include "learner/atlas.hpp"
#include "learner/fit.hpp"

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

/// What the teaching holds at one node of a skill's own graph.
struct Site {
  std::size_t samples = 0;
  std::size_t endings = 0;  ///< Of episodes that the game ended here.
  float quality = 0;
  /// Estimates of how many of its samples have a twin from another moment, and how many of those it opposes.
  float twins = 0;
  float opposed = 0;
  Moment typical;
  /// By successor, which may be `nowhere`, and choice.
  std::map<std::pair<std::uint32_t, std::uint32_t>, ActionSum> moves;
};

/// A site for each node. The skill must have instances.
std::vector<Site> survey(const Fit& fit, std::size_t actuator, const Progress& progress);

/// Cuts the tree that merged the skill's situations at ever more places, the most telling first. Each level
/// has about twice the nodes of the one before, and the last has one for each site.
std::vector<Atlas::Level> levels_of(const Fit& fit, std::size_t actuator, const std::vector<Site>& sites);

}  // namespace understudy::learner
