#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "learner/perceive/recipe.hpp"
#include "learner/perceive/relation.hpp"

namespace understudy::learner {

/// Turns a situation into a fixed row of numbers in which the order of entities does not matter: categories
/// become flags, vectors gain a length, anchors gain their offset from the agent, and a list gives its
/// nearest few.
class Features {
 public:
  Features() = default;
  explicit Features(Schema schema);

  const Schema& schema() const { return schema_; }
  std::size_t size() const { return descriptions_.size(); }
  const std::vector<Description>& descriptions() const { return descriptions_; }

  /// Fills `size()` features. `order` is scratch space.
  void extract(ValueView situation, std::span<float> features, std::vector<std::uint32_t>& order) const;
  /// Likewise, with 0 for what is absent.
  void extract_plain(ValueView situation, Values& features, std::vector<std::uint32_t>& order) const;
  /// Appends what there is to say of one entity.
  void append_entity(const Sensor& list, ValueView entity, ValueView situation, Values& features) const;
  /// The same for several, into rows of this width that are 0 beforehand.
  void write_entities(const Sensor& list, const EntityRows& entities, ValueView situation, std::size_t width,
                      std::span<float> rows) const;
  std::size_t entity_size(const Sensor& list) const { return list_of(list).recipe.size(); }
  /// The list's rows, nearest first.
  void rank(const Sensor& list, ValueView situation, std::vector<std::uint32_t>& order) const;
  /// The agent's position; zeros if positions are already relative to it.
  ValueView origin(ValueView situation) const;
  /// From there to a point of two or three parts.
  float distance_to(ValueView point, ValueView situation) const;

 private:
  struct List {
    const Sensor* sensor = nullptr;
    const Sensor* place = nullptr;  ///< Its `place_field`.
    std::uint32_t first = 0;        ///< The feature at which its nearest entity starts.
    Recipe recipe;                  ///< For one entity.
  };

  const List& list_of(const Sensor& list) const { return lists_[list_at_[list.offset]]; }
  static void rank(const List& list, const EntityRows& rows, const Place& origin,
                   std::vector<std::uint32_t>& order);

  Schema schema_;
  const Sensor* origin_ = nullptr;
  std::vector<Description> descriptions_;
  Recipe recipe_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> list_at_;  ///< At each list's offset, its place in `lists_`.
};

}  // namespace understudy::learner
