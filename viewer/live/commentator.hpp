#pragma once

#include "playbook/teaching/spectator.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Keeps a policy for a game that is being watched, and asks it for its reasons and weak spots, all off the
/// window's thread. The policy is that of a file, as it changes, or else is learned from the journal.
class Commentator {
 public:
  explicit Commentator(std::filesystem::path file) : file_(std::move(file)) {}

  /// Call on every frame.
  void update(Spectator& spectator);

  const std::filesystem::path& file() const { return file_; }
  bool learning() const { return getting_.running(); }
  double progress() const { return getting_.progress(); }

  std::optional<Policy> policy;
  std::uint64_t revision = 0;  ///< Of the policy.
  std::string trouble;         ///< Why there is none, or no newer one.
  std::optional<Explanation> why;
  std::optional<std::vector<WeakSpot>> weak_spots;

 private:
  void keep_policy_fresh(Spectator& spectator);
  void keep_reasons_fresh(const Spectator& spectator);
  void keep_weak_spots_fresh(const Spectator& spectator);

  /// Lets work start no more often than it could be read, and only on something new.
  struct Pacer {
    bool due(double seconds, std::tuple<std::uint64_t, std::size_t, double> subject);

    double started = -HUGE_VAL;
    std::optional<std::tuple<std::uint64_t, std::size_t, double>> last;
  };

  std::filesystem::path file_;
  std::optional<std::filesystem::file_time_type> written_;
  std::size_t learned_from_ = 0;
  Job<Result<Policy>> getting_;
  Job<Result<Explanation>> explaining_;
  Job<Result<std::vector<WeakSpot>>> surveying_;
  Pacer learning_pace_, reason_pace_, spot_pace_;
};

}  // namespace understudy::viewer
