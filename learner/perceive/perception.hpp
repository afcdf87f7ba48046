#pragma once

#include <array>

#include "learner/perceive/features.hpp"
#include "learner/perceive/memory.hpp"
#include "learner/perceive/relation.hpp"

namespace understudy::learner {

inline constexpr std::size_t most_relations = 64;
inline constexpr std::size_t most_recollections = 32;
/// One agent's recent past.
using Memory = std::array<Trace, most_recollections>;

/// A situation as the learner sees it. Reusing one avoids allocation.
struct Percept {
  Values features;  ///< The schema's own, with 0 for what is absent, as tuned networks take them.
  Values row;       ///< Those, the relations, then the recollections.
  std::vector<std::uint32_t> order;
};

/// The features that follow from a schema, with the relations and recollections that were found to help.
class Perception {
 public:
  Perception() = default;
  explicit Perception(Schema schema, std::uint32_t second_axis = 1);
  /// The schema's features alone, with 0 for what is absent.
  static Perception bare(Schema schema);

  const Features& layout() const { return layout_; }
  const Schema& schema() const { return layout_.schema(); }
  std::uint32_t second_axis() const { return second_axis_; }
  const Spots& spots() const { return spots_; }
  std::size_t size() const { return present_size() + recollections_.size(); }
  /// The features that need no past.
  std::size_t present_size() const { return layout_.size() + relations_.size(); }
  std::vector<std::uint32_t> past_features() const;
  const Description& description(std::size_t feature) const;
  const Recollection& recollection(std::size_t feature) const {
    return recollections_[feature - present_size()];
  }

  void add(const Relation& relation, Description description);
  void add(const Recollection& recollection, Description description);
  /// What stands in for each feature when it is absent. Until this is set, it stays `absent`.
  void set_stand_ins(Values stand_ins) { stand_ins_ = std::move(stand_ins); }

  /// `last_action` is the agent's own, all absent at first, and `steps` the time since then.
  void perceive(ValueView situation, ValueView last_action, float steps, Memory& memory,
                Percept& percept) const;
  /// As at the start of an episode.
  void perceive(ValueView situation, Percept& percept) const;

  /// Sets `rows` to one for each of a list's entities: its features, how it stands to the places and the
  /// lists, and last its rank by distance. `order` is scratch space.
  void describe(std::uint32_t list, ValueView situation, Values& rows,
                std::vector<std::uint32_t>& order) const;
  /// The length of such a row.
  std::size_t entity_size(std::uint32_t list) const;

  /// Completes one that was read from a file. False if it does not fit the schema.
  bool restore(const Schema& schema);

  friend void fields(auto& io, Perception& p) {
    io(p.second_axis_, p.relations_, p.recollections_, p.descriptions_, p.stand_ins_);
  }

 private:
  std::span<const NamedSpot> landmarks() const;
  std::span<const std::uint32_t> crowds() const;

  Features layout_;
  std::uint32_t second_axis_ = 1;
  Spots spots_;
  Values no_action_;
  std::vector<Relation> relations_;
  std::vector<Recollection> recollections_;
  std::vector<Description> descriptions_;  ///< Of the two.
  Values stand_ins_;
};

}  // namespace understudy::learner
