#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/schema.hpp"

namespace understudy {

using Labels = std::map<std::string, std::string>;

/// Empty if there is no such label.
inline std::string label_in(const Labels& labels, const std::string& name) {
  return labels.contains(name) ? labels.at(name) : "";
}

/// Who chose a sample's action. Only a teacher's samples are learned from.
enum class DrivenBy : std::uint8_t { teacher, policy };

/// A situation, with the action chosen on seeing it.
struct Sample {
  double time = 0;  ///< Seconds; never decreases within an episode.
  Values situation;
  Values action;
  DrivenBy driver = DrivenBy::teacher;
  bool correction = false;  ///< The teacher took over from the policy to show this.
  float reward = 0;
  float weight = 1;

  bool operator==(const Sample& other) const;
};

enum class Ending : std::uint8_t {
  unfinished,  ///< The recording stopped, or does not say.
  terminated,  ///< The game ended it: a goal, a death.
  truncated,   ///< Something outside the game did: a time limit, a cut.
};

/// One agent's unbroken run of samples.
struct Episode {
  std::string id;         ///< Stable, and unique within its recording.
  std::string recording;  ///< The name of the recording that it was first saved in.
  Labels labels;
  std::vector<Sample> samples;
  Values final_situation;  ///< What followed the last action; empty if unknown.
  Ending ending = Ending::unfinished;

  bool operator==(const Episode& other) const;
};

struct Recording {
  Schema schema;
  Labels labels;  ///< Such as "game", "teacher" and "seed".
  std::vector<Episode> episodes;

  std::size_t sample_count() const;
  /// Whether every sample fits the schema, naming the episode and sample that does not.
  Status check() const;
  bool operator==(const Recording&) const = default;
};

Status check_sample(const Schema& schema, const Sample& sample);

/// Samples `from` up to `to` as an episode. Unless it starts at the start, its id gains "@" and its first
/// time.
Episode part_of(const Episode& episode, std::size_t from, std::size_t to);

/// What is left of an episode without its samples from `from` to `to` seconds: none, one or two episodes.
std::vector<Episode> without_span(Episode episode, double from, double to);

}  // namespace understudy
