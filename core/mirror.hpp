#pragma once

#include <cstdint>
#include <vector>

#include "core/schema.hpp"

namespace understudy {

/// Applies a schema's Symmetry to situations and actions.
class Mirror {
 public:
  /// The schema must declare a symmetry. Fails if that names something unknown.
  static Result<Mirror> of(const Schema& schema);

  void reflect_situation(ValueView situation, Values& reflected) const;
  void reflect_action(ValueView action, Values& reflected) const;

  /// How one reflected value is made.
  struct Step {
    std::uint32_t source = 0;
    float sign = 1;
    float shift = 0;
    std::vector<std::uint32_t> categories;  ///< Each category's twin.
  };
  using Steps = std::vector<Step>;

 private:
  Schema schema_;
  Steps fixed_;
  std::vector<Steps> rows_;  ///< For each sensor; empty unless it is a list.
  Steps action_;
};

}  // namespace understudy
