// An agent's state as bytes: a checksum of the rest, a checksum of the schema, then each part as it lies in
// memory. It is for one build of a game, and is no file format.
#include <algorithm>
#include <cstring>

#include "core/archive.hpp"
#include "learner/choose/decider.hpp"
#include "sdk/agent.hpp"

namespace understudy {
namespace {

using Checksum = std::uint32_t;
constexpr std::size_t header_size = 2 * sizeof(Checksum);

/// Hands each part to `visit` as bytes, with the place where it is kept.
template <class Visit>
struct Walk {
  Visit visit;
  std::size_t place = header_size;

  void operator()(auto&&... parts) { (step(parts), ...); }

  template <class T>
  void step(std::span<T> items) {
    visit(std::as_writable_bytes(items), place);
    place += items.size_bytes();
  }
  template <class T>
    requires std::is_trivially_copyable_v<T>
  void step(T& part) {
    step(std::span<T>(&part, 1));
  }
};

template <class Visit>
Walk(Visit) -> Walk<Visit>;

Checksum checksum_of_rest(std::span<const std::byte> bytes) {
  return crc32(
      {reinterpret_cast<const char*>(bytes.data()) + sizeof(Checksum), bytes.size() - sizeof(Checksum)});
}

Error wrong_size(std::size_t size, std::size_t wanted) {
  return {"this agent's state takes " + std::to_string(wanted) + " bytes, not " + std::to_string(size)};
}

}  // namespace

void Agent::each_part_of_state(auto& io, std::uint8_t& holding) {
  // The action itself is not const, and its size never changes.
  const Values& held = held_.action.values();
  io(mode_, seeds_, recent_quality_, holding, held_.quality, held_.miss,
     std::span(const_cast<float*>(held.data()), held.size()));
  state(io, clock_);
  state(io, *performer_.decider_);
}

void Agent::measure_state() {
  Walk count{[](std::span<std::byte> /*part*/, std::size_t /*place*/) {}};
  std::uint8_t holding = 0;
  each_part_of_state(count, holding);
  state_size_ = count.place;
}

Status Agent::save_state(std::span<std::byte> bytes) const {
  if (bytes.size() != state_size_) return wrong_size(bytes.size(), state_size_);
  Walk save{[&](std::span<const std::byte> part, std::size_t place) {
    std::ranges::copy(part, bytes.subspan(place).begin());
  }};
  std::uint8_t holding = held_.status ? 1 : 0;
  const_cast<Agent&>(*this).each_part_of_state(save, holding);
  const Checksum schema = policy_.schema().checksum();
  std::memcpy(&bytes[sizeof(Checksum)], &schema, sizeof(Checksum));
  const Checksum checksum = checksum_of_rest(bytes);
  std::memcpy(bytes.data(), &checksum, sizeof checksum);
  return {};
}

Status Agent::restore_state(std::span<const std::byte> bytes) {
  if (bytes.size() != state_size_) return wrong_size(bytes.size(), state_size_);
  std::array<Checksum, 2> header{};
  std::memcpy(header.data(), bytes.data(), header_size);
  if (header[0] != checksum_of_rest(bytes))
    return Error{"the agent's state is damaged, or was never saved", ErrorCode::damaged};
  if (header[1] != policy_.schema().checksum())
    return Error{"the state was saved with other sensors or actuators", ErrorCode::other_schema};

  Walk restore{[&](std::span<std::byte> part, std::size_t place) {
    std::ranges::copy(bytes.subspan(place, part.size()), part.begin());
  }};
  std::uint8_t holding = 0;
  each_part_of_state(restore, holding);
  // After a failure the next tick decides afresh, so the empty message is never seen.
  held_.status = holding != 0 ? Status{} : Error{};
  rolled_back_ = true;
  return {};
}

}  // namespace understudy
