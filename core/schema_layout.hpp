#pragma once

#include "core/schema.hpp"

namespace understudy {

/// A hash table of nothing but pointers, so that it stays in the cache when there are thousands of channels.
class ChannelsByName {
 public:
  ChannelsByName() = default;
  /// Each is found by its name without the last `ending` letters. They must outlive it.
  explicit ChannelsByName(const std::vector<const Channel*>& channels, std::size_t ending = 0);

  const Channel* operator[](std::string_view name) const {
    return slots_.empty() ? nullptr : slots_[slot_of(name)];
  }

 private:
  std::string_view key_of(const Channel& channel) const {
    return {channel.name.data(), channel.name.size() - ending_};
  }
  /// Where it is, or would be put.
  std::size_t slot_of(std::string_view name) const;

  std::vector<const Channel*> slots_;
  std::size_t ending_ = 0;
};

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
