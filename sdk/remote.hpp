#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "core/driver.hpp"
#include "recorder/recorder.hpp"
#include "sdk/wire.hpp"

namespace understudy {

/// What a Server shares with its agents, which may be on any threads.
struct Session {
  std::mutex mutex;  ///< Held to use the link.
  std::optional<wire::Link> link;
  wire::Greeting greeting;
  std::optional<wire::Description> description;
  wire::Match match;
  std::uint64_t matches = 0;
  std::atomic<std::uint64_t> playing = 0;  ///< The number of the match, or 0 between them.
  std::uint32_t agents = 0;                ///< That have joined it.
};

/// One agent's part in one match that a command drives. The command is told of every failure, so that a game
/// which ignores them is not judged on nonsense.
class Remote final : Sink {
 public:
  Remote(std::shared_ptr<Session> session, Schema schema, Pace pace, unsigned side);

  bool playing() const { return session_->playing == match_; }
  bool driven() const { return side_.script < 0; }
  double step_seconds() const { return side_.step_seconds; }
  std::uint64_t seed() const { return seed_; }

  const Decision& decide(const Situation& situation, const Status& usable, double time);
  Status watch(const Situation& situation, const Action& action);
  Status shadow(const Action& action);
  Status reward(std::string_view name, float amount);
  Status end_episode();

 private:
  const Schema& schema() const override { return decision_.action.schema(); }
  Handle begin(std::string /*id*/, Labels /*labels*/) override { return 0; }
  Status add(Handle episode, Sample sample) override;
  Status end(Handle /*episode*/, Ending /*ending*/, Values /*final_situation*/) override { return {}; }

  Status tell(wire::Event event, wire::Answer* answer = nullptr);
  Status fail(const Error& error);

  std::shared_ptr<Session> session_;
  std::uint64_t match_;
  std::uint32_t agent_;
  std::uint8_t side_number_;
  wire::Match::Side side_;
  std::uint64_t seed_;
  Decision decision_;
  Recorder recorder_;
};

}  // namespace understudy
