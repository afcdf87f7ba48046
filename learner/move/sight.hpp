#pragma once

#include <array>

#include "learner/score/matrix.hpp"

namespace understudy::learner {

/// A position or a velocity. A third part that the game lacks is 0.
using Triple = std::array<float, 3>;

struct Body {
  Triple place{};
  Triple velocity{};
};

/// What a mover sees: one row of inputs for himself, and one for each entity. Anchors are seen from where he
/// stands, so a roll-out can stand him elsewhere in a recorded situation.
class Sight {
 public:
  struct Input {
    enum class Use : std::uint8_t { number, vector, category, angle, anchor, own_place, velocity };

    Use use = Use::number;
    bool optional = false;
    std::uint32_t offset = 0;  ///< Among the values.
    std::uint32_t size = 0;    ///< Of the value, or its count of categories.
    std::uint32_t column = 0;
  };
  /// The fixed sensors, or an entity's fields. Lists share the columns of fields that are alike.
  struct Layout {
    std::vector<Input> inputs;
    std::uint32_t sensor = 0;  ///< Of a list.
    std::uint32_t column = 0;  ///< That marks an entity as the list's.
    /// The offsets of the body's, or -1. An entity's are its first anchor, and the namesake of his velocity.
    std::int32_t place = -1;
    std::int32_t velocity = -1;
  };
  /// Brings inputs to a like size.
  struct Scaling {
    Values centres, scales;

    friend void fields(auto& io, Scaling& s) { io(s.centres, s.scales); }
  };

  /// The first of his own columns are left for the plan.
  static constexpr std::size_t plan_size = 4;
  /// Of each list.
  static constexpr std::size_t most_entities = 32;

  Sight() = default;
  /// `velocity` is the index of the sensor that is his, or -1. `stride` is how far he usually goes in a
  /// second.
  Sight(const Schema& schema, std::int32_t velocity, float stride);
  /// Completes one that was read from a file. False if it makes no sense.
  bool restore(const Schema& schema);
  /// Sets the scaling of his own row or of the entities', from rows that were described with none.
  void scale_to(const Matrix& rows, bool own);

  std::uint32_t axes() const { return axes_; }
  float stride() const { return stride_; }
  const Layout& own() const { return own_; }
  const std::vector<Layout>& lists() const { return lists_; }
  std::size_t own_width() const { return own_scaling_.scales.size(); }
  std::size_t entity_width() const { return entity_scaling_.scales.size(); }

  Body body_in(const Layout& layout, const float* values) const;
  void put_body(const Layout& layout, const Body& body, float* values) const;

  /// Fills a row. `stretch` scales every length on each axis.
  void describe(const Layout& layout, const float* values, const Body& self, const Triple& stretch,
                float* row) const;
  /// Takes a gradient at that row back to his body, and to the body that the values hold.
  void trace(const Layout& layout, const float* values, const Body& self, const Triple& stretch,
             const float* gradient, Body& to_self, Body& to_other) const;

  friend void fields(auto& io, Sight& s) { io(s.velocity_, s.stride_, s.own_scaling_, s.entity_scaling_); }

 private:
  /// The widths of his own row and of an entity's.
  std::array<std::size_t, 2> lay_out(const Schema& schema);
  const Scaling& scaling_of(const Layout& layout) const {
    return &layout == &own_ ? own_scaling_ : entity_scaling_;
  }
  /// In strides. Returns its nearness, from 1 on the spot to 0 far away.
  float offset_to(const float* anchor, const Body& self, const Triple& stretch, Triple& offset) const;

  std::int32_t velocity_ = -1;
  float stride_ = 1;
  Scaling own_scaling_, entity_scaling_;

  std::uint32_t axes_ = 0;
  Layout own_;
  std::vector<Layout> lists_;
};

}  // namespace understudy::learner
