#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/result.hpp"

namespace understudy {

/// The numbers of one situation or action, laid out as its Schema says.
using Values = std::vector<float>;
using ValueView = std::span<const float>;

/// Fills an optional sensor that has no reading, and a point that aims nowhere.
inline constexpr float absent = std::numeric_limits<float>::quiet_NaN();
inline constexpr float no_target = -1;

enum class Kind : std::uint8_t {
  number,
  category,  ///< Stored as an index into `categories`.
  vector,    ///< 2D or 3D as a sensor; any length as an actuator.
  flag,      ///< Sensor: 0 or 1.
  array,     ///< Sensor: a fixed count of numbers.
  entities,  ///< Sensor: any count of rows of `fields`, in any order.
  button,    ///< Actuator: 0 or 1.
  point,     ///< Actuator: a 2D or 3D position, or `absent`.
  target,    ///< Actuator: a row of an entity list, or `no_target`.
  angle,     ///< In radians. Values a full turn apart are the same.
  degrees,   ///< Likewise.
};

std::string_view name_of(Kind kind);

/// What sensors and actuators have in common.
struct Channel {
  std::string name;
  Kind kind = Kind::number;
  std::uint32_t size = 1;  ///< Components of a vector, array or point; otherwise 1.
  std::vector<std::string> categories;
  bool numeric_categories = false;  ///< The categories are numbers, such as action ids, spelled as text.
  std::uint32_t offset = 0;         ///< Where its values start. Schema::make fills this in.

  ValueView in(ValueView values) const { return values.subspan(offset, size); }
  /// A full turn, or 0 if it is no angle.
  float turn() const {
    return kind == Kind::angle ? 2 * std::numbers::pi_v<float> : kind == Kind::degrees ? 360 : 0;
  }
  /// It has components, and so a size of its own.
  bool sized() const { return kind == Kind::vector || kind == Kind::array || kind == Kind::point; }
  /// A number or an angle.
  bool scalar() const { return kind == Kind::number || turn() != 0; }
  bool operator==(const Channel&) const = default;
};

struct Sensor : Channel {
  bool optional = false;
  bool anchor = false;         ///< A vector that is a position, which actions may be relative to.
  std::vector<Sensor> fields;  ///< Of each entity.
  std::uint32_t nearest = 4;   ///< How many entities the learner tells apart by rank of distance.

  static Sensor number(std::string name);
  static Sensor angle(std::string name);
  static Sensor degrees(std::string name);
  static Sensor flag(std::string name);
  static Sensor category(std::string name, std::vector<std::string> categories);
  static Sensor vector(std::string name, std::uint32_t size = 2);
  /// A vector that is an anchor.
  static Sensor position(std::string name, std::uint32_t size = 2);
  static Sensor array(std::string name, std::uint32_t size);
  static Sensor entities(std::string name, std::vector<Sensor> fields, std::uint32_t nearest = 4);
  Sensor made_optional() &&;

  /// Values in one entity's row.
  std::uint32_t row_size() const { return fields.empty() ? 0 : fields.back().offset + fields.back().size; }
  bool operator==(const Sensor&) const = default;
};

struct Actuator : Channel {
  std::string list;            ///< The entity list that a target picks from.
  std::string available_when;  ///< A flag sensor; while it is 0 the actuator rests. Empty means always.
  float tolerance = 0;         ///< Continuous values this close count as the same. 0 lets the learner pick.
  Values rest;                 ///< Doing nothing. Defaults to zero, `absent` or `no_target`.
  /// The anchor that this vector pushes or steers, axis for axis. It is then learned through roll-outs.
  std::string moves;

  static Actuator button(std::string name);
  static Actuator category(std::string name, std::vector<std::string> categories);
  static Actuator number(std::string name);
  static Actuator angle(std::string name);
  static Actuator degrees(std::string name);
  static Actuator vector(std::string name, std::uint32_t size = 2);
  static Actuator point(std::string name, std::uint32_t size = 2);
  static Actuator target(std::string name, std::string list);
  Actuator when(std::string flag) &&;
  Actuator within(float distance) &&;
  Actuator moving(std::string position) &&;

  bool discrete() const { return kind == Kind::button || kind == Kind::category || kind == Kind::target; }
  bool operator==(const Actuator& other) const;
};

/// A reflection under which the teacher would behave the same.
struct Symmetry {
  std::uint32_t axis = 1;  ///< The component that flips in 2D and 3D vectors and points.
  float about = 0;         ///< Where the mirror stands on that axis, for anchors and points.
  /// Others that change sign: "spin", "observations[2]", "rivals.bearing".
  std::vector<std::string> negate;
  /// Sensors, fields, actuators or categories that trade places: {"turn.left", "turn.right"}.
  std::vector<std::pair<std::string, std::string>> swap;

  bool operator==(const Symmetry&) const = default;
};

struct SchemaSpec {
  std::vector<Sensor> sensors;
  std::vector<Actuator> actuators;
  std::string origin;  ///< The anchor that is the agent's own position. Empty: positions are relative to it.
  std::optional<Symmetry> mirror;
  std::vector<std::string> zoom;  ///< Flags and categories that the tree splits on first, coarsest first.

  bool operator==(const SchemaSpec&) const = default;
};

/// The rows of one entity list.
struct EntityRows {
  ValueView values;
  std::size_t row_size = 1;
  std::size_t count = values.size() / row_size;

  std::size_t size() const { return count; }
  ValueView operator[](std::size_t row) const { return values.subspan(row * row_size, row_size); }
};

/// Stands for a sensor or actuator, so that a tick needs no look-up by name. It suits every schema that
/// equals the one that gave it, and is refused by any other.
template <class T>
struct ChannelHandle {
  std::uint32_t schema = 0;  ///< Its checksum.
  std::uint32_t number = 0;  ///< From 1.
};
using SensorHandle = ChannelHandle<Sensor>;
using ActuatorHandle = ChannelHandle<Actuator>;

/// A checked, immutable SchemaSpec that is cheap to copy.
///
/// A situation's Values hold each sensor in order, with an entity list as its count of rows; the rows of
/// every list follow, in order. An action's Values hold each actuator in order.
class Schema {
 public:
  static constexpr std::uint32_t max_values =
      100'000;  ///< In a situation or action, and categories in a channel.

  Schema();
  static Result<Schema> make(SchemaSpec spec);

  const SchemaSpec& spec() const { return *spec_; }
  const std::vector<Sensor>& sensors() const { return spec_->sensors; }
  const std::vector<Actuator>& actuators() const { return spec_->actuators; }
  const Sensor* sensor(std::string_view name) const;
  const Actuator* actuator(std::string_view name) const;
  const Sensor* sensor(SensorHandle handle) const;
  const Actuator* actuator(ActuatorHandle handle) const;
  Result<SensorHandle> sensor_handle(std::string_view name) const;
  Result<ActuatorHandle> actuator_handle(std::string_view name) const;
  /// The sensor that is the mask of the actuator of this name; see core/mask.hpp.
  const Sensor* mask(std::string_view actuator) const;
  /// The actuator that `moves` a position, or null.
  const Actuator* mover() const;
  std::uint32_t checksum() const;

  /// Values in a situation before its entity rows.
  std::size_t fixed_size() const;
  std::size_t action_size() const;
  EntityRows rows(const Sensor& list, ValueView situation) const;
  bool available(const Actuator& actuator, ValueView situation) const;
  Values rest_action() const;

  /// Whether the values have the right count and range, naming the sensor or actuator that does not.
  Status check_situation(ValueView situation) const;
  Status check_action(ValueView action, ValueView situation) const;

  bool operator==(const Schema& other) const { return spec_ == other.spec_ || same_spec(other); }

 private:
  struct Layout;

  explicit Schema(SchemaSpec checked);
  bool same_spec(const Schema& other) const;

  std::shared_ptr<const SchemaSpec> spec_;
  const Layout* layout_ = nullptr;  ///< Kept alive by `spec_`.
};

/// Equality in which `absent` equals `absent`.
bool same_values(ValueView a, ValueView b);

template <class T>
const T* find_named(const std::vector<T>& items, std::string_view name) {
  for (const T& item : items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

}  // namespace understudy
