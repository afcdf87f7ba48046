#pragma once

#include <filesystem>

#include "studies/match.hpp"

// Whether a person can tell a clone from its teacher by watching.
namespace understudy {

struct BlindTest {
  std::size_t clips = 20;  ///< Half of each, in a random order.
  double seconds = 15;
  std::uint64_t seed = 1;  ///< Whoever knows it can work the answers out.
};

/// The page that shows the clips, and the JSON key to it. The page holds nothing that tells them apart.
struct BlindPapers {
  std::string page, key;
};
/// Both play against the teacher, and each clip is from the middle of a match of its own.
BlindPapers set_blind_test(const TeamGame& game, const Side& clone, const Side& teacher,
                           const BlindTest& test);

struct BlindScore {
  std::size_t right = 0;
  std::size_t answered = 0;
  std::size_t clone_taken_for_teacher = 0;
  std::size_t clone_clips = 0;

  /// Of doing at least this well by guessing.
  double chance() const;
  BlindScore& operator+=(const BlindScore& more);
};

/// `answers` is the file that the page saves. Refuses one from another test.
BlindScore score_blind_test(const std::filesystem::path& key, const std::filesystem::path& answers);

}  // namespace understudy
