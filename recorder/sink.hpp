#pragma once

#include <cstdint>

#include "core/episode.hpp"

namespace understudy {

/// Where samples go as they are recorded. Several episodes may be open at once.
class Sink {
 public:
  using Handle = std::uint32_t;

  virtual ~Sink() = default;

  virtual const Schema& schema() const = 0;
  /// An empty `id` is replaced by the episode's number.
  virtual Handle begin(std::string id, Labels labels) = 0;
  virtual Status add(Handle episode, Sample sample) = 0;
  virtual Status end(Handle episode, Ending ending, Values final_situation) = 0;

  /// Drops the episode's samples from `time` on; recording goes on from there.
  virtual Status rewind(Handle /*episode*/, double /*time*/) {
    return Error{"this sink cannot take samples back"};
  }
  /// Begins, fills and ends an episode that is already whole.
  Status add_episode(Episode episode);
};

/// Keeps a recording in memory.
class MemorySink final : public Sink {
 public:
  explicit MemorySink(Schema schema, Labels labels = {})
      : recording{std::move(schema), std::move(labels), {}} {}

  const Schema& schema() const override { return recording.schema; }
  Handle begin(std::string id, Labels labels) override;
  Status add(Handle episode, Sample sample) override;
  Status end(Handle episode, Ending ending, Values final_situation) override;

  Status rewind(Handle episode, double time) override;

  Recording recording;
};

}  // namespace understudy
