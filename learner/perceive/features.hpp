#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "learner/perceive/relation.hpp"

namespace understudy::learner {

/// Turns a situation into a fixed row of numbers in which the order of entities does not matter: categories
/// become flags, vectors gain a length, anchors gain their offset from the agent, and a list gives its
/// nearest few.
class Features {
 public:
  static constexpr std::size_t most_category_flags = 64;

  Features() = default;
  explicit Features(Schema schema);

  const Schema& schema() const { return schema_; }
  std::size_t size() const { return descriptions_.size(); }
  const std::vector<Description>& descriptions() const { return descriptions_; }

  /// `order` is scratch space, and `blank` stands for what is absent.
  void extract(ValueView situation, Values& features, std::vector<std::uint32_t>& order,
               float blank = 0) const;
  /// Appends what there is to say of one entity.
  void append_entity(const Sensor& list, ValueView entity, ValueView situation, Values& features) const;
  std::size_t entity_size(const Sensor& list) const { return entity_sizes_[list.offset]; }
  /// The list's rows, nearest first.
  void rank(const Sensor& list, ValueView situation, std::vector<std::uint32_t>& order) const;
  /// The agent's position; zeros if positions are already relative to it.
  ValueView origin(ValueView situation) const;
  /// From there to a point of two or three parts.
  float distance_to(ValueView point, ValueView situation) const;

 private:
  /// Returns the end of what it wrote.
  float* write_entity(const Sensor& list, ValueView entity, ValueView origin, float* features) const;

  Schema schema_;
  const Sensor* origin_ = nullptr;
  std::vector<Description> descriptions_;
  std::vector<std::uint32_t> entity_sizes_;  ///< At each list's offset.
};

}  // namespace understudy::learner
