#include "core/schema_layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace understudy {

ChannelsByName::ChannelsByName(const std::vector<const Channel*>& channels, std::size_t ending)
    : slots_(channels.empty() ? 0 : std::bit_ceil(3 * channels.size())), ending_(ending) {
  for (const Channel* channel : channels) slots_[slot_of(key_of(*channel))] = channel;
}

std::size_t ChannelsByName::slot_of(std::string_view name) const {
  const std::size_t last = slots_.size() - 1;
  std::size_t slot = std::hash<std::string_view>{}(name)&last;
  while (slots_[slot] != nullptr && key_of(*slots_[slot]) != name) slot = (slot + 1) & last;
  return slot;
}

bool Schema::Layout::plainly_fits(ValueView situation) const {
  // Adding 1 to an exponent of all ones carries into the sign.
  std::uint32_t carries = 0;
  for (const float value : situation)
    carries |= (std::bit_cast<std::uint32_t>(value) & 0x7F80'0000) + 0x80'0000;
  const auto fits = [&](Whole whole) { return is_index(situation[whole.offset], whole.count); };
  if (carries >> 31 != 0 || !std::ranges::all_of(wholes, fits)) return false;
  ValueView rest = situation.subspan(fixed_size);
  for (const List& list : lists) {
    const std::size_t size = static_cast<std::uint32_t>(situation[list.offset]) * std::size_t{list.row_size};
    if (rest.size() < size) return false;
    for (const Whole whole : list.wholes) {
      for (std::size_t at = whole.offset; at < size; at += list.row_size) {
        if (!is_index(rest[at], whole.count)) return false;
      }
    }
    rest = rest.subspan(size);
  }
  return rest.empty();
}

bool Schema::same_spec(const Schema& other) const {
  return (layout_->checksum == other.layout_->checksum && layout_->hash == other.layout_->hash) ||
         spec() == other.spec();
}

std::size_t Schema::fixed_size() const {
  return layout_->fixed_size;
}

EntityRows Schema::rows(const Sensor& list, ValueView situation) const {
  const auto count_at = [&](std::uint32_t offset) {
    return std::size_t{static_cast<std::uint32_t>(situation[offset])};
  };
  std::size_t start = fixed_size();
  for (const Layout::List& earlier : layout_->lists) {
    if (earlier.offset == list.offset) break;
    start += count_at(earlier.offset) * earlier.row_size;
  }
  const std::size_t count = count_at(list.offset);
  const std::size_t row_size = list.row_size();
  return {situation.subspan(start, count * row_size), row_size, count};
}

bool Schema::available(const Actuator& actuator, ValueView situation) const {
  const Sensor* gate = layout_->gates[actuator.offset];
  return gate == nullptr || situation[gate->offset] == 1;
}

}  // namespace understudy
