#pragma once

#include <deque>

#include "learner/policy.hpp"
#include "recorder/journal_follower.hpp"
#include "sdk/performer.hpp"

namespace understudy {

/// Watches any game through its journal, one agent at a time. A journal grows in bursts, so it keeps a little
/// behind, and shows the samples at the pace that they were played.
class Spectator {
 public:
  /// The past that `recent` and `qualities` hold.
  static constexpr double recent_seconds = 8;

  explicit Spectator(std::filesystem::path journal) : follower_(std::move(journal)) {}

  /// Takes in some of what has been written, and returns whether there is more.
  bool read();
  /// Lets so many seconds pass. An infinity goes to the latest sample.
  void advance(double seconds);

  const JournalFollower& journal() const { return follower_; }
  /// Rises when the file is replaced by another, whose schema may differ.
  std::size_t replacements() const { return replacements_; }
  const Recording& recording() const { return recording_; }
  std::size_t taught() const { return taught_; }
  std::size_t played() const { return played_; }
  /// The latest samples of all agents, about so many of them.
  Recording latest(std::size_t count) const;

  /// The episodes that are going on, one for each agent.
  std::vector<std::size_t> playing() const;
  std::optional<std::size_t> followed() const { return followed_; }
  void follow(std::size_t episode);
  /// Of that episode, up to the present one.
  std::span<const Sample> recent() const;
  /// Whether any actuator was available.
  bool could_act(const Sample& sample) const;

  /// The policy must have the journal's schema.
  void judge_by(const Policy& policy);
  /// It has just decided on the present sample. There is none without a policy.
  const std::optional<Performer>& judge() const { return judge_; }
  /// For each of the last of `recent`.
  const std::deque<float>& qualities() const { return qualities_; }

 private:
  void apply(JournalEntry entry);
  void move_on();
  void judge_afresh();
  void judge_up_to_now();

  JournalFollower follower_;
  std::size_t replacements_ = 0;
  Recording recording_;
  std::size_t taught_ = 0, played_ = 0;
  std::size_t entries_ = 0;
  /// For each episode that has samples and has not ended, the entry that was its latest.
  std::map<std::size_t, std::size_t> open_;
  std::optional<std::size_t> last_added_to_;

  std::optional<std::size_t> followed_;
  DrivenBy wanted_ = DrivenBy::policy;  ///< Who should drive the next episode that it follows.
  double clock_ = 0;
  std::size_t shown_ = 0, judged_ = 0;  ///< Counts of the followed episode's samples.
  std::optional<Performer> judge_;
  std::deque<float> qualities_;
};

}  // namespace understudy
