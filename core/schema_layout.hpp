#pragma once

#include <unordered_map>

#include "core/schema.hpp"

namespace understudy {

using ChannelsByName = std::unordered_map<std::string_view, const Channel*>;

inline bool is_index(float value, std::size_t count) {
  return value >= 0 && value < static_cast<float>(count) &&
         value == static_cast<float>(static_cast<std::int64_t>(value));
}

/// What every tick asks of a spec, worked out once.
struct Schema::Layout {
  /// A value that must be a whole number below `count`.
  struct Whole {
    std::uint32_t offset = 0;
    std::uint32_t count = 0;
  };
  struct List {
    std::uint32_t offset = 0;
    std::uint32_t row_size = 0;
    std::vector<Whole> wholes;
  };

  SchemaSpec spec;
  std::uint32_t checksum = 0;
  std::size_t hash = 0;  ///< With the checksum, it tells an equal spec at once.
  std::size_t fixed_size = 0;
  ChannelsByName sensors, actuators;
  ChannelsByName masks;  ///< By their actuators' names.
  std::vector<Whole> wholes;
  std::vector<List> lists;
  std::vector<const Sensor*> gates;  ///< At each actuator's offset, the flag that makes it available.

  /// True of most good situations, and of no bad one. It must hold the fixed values.
  bool plainly_fits(ValueView situation) const;
};

}  // namespace understudy
