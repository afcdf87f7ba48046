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
};

/// `answers` are the files that the page saves, one for each judge. They saw the same clips, so each clip
/// counts once, by their majority, and not at all if they split evenly. Refuses a file from another test, or
/// one that is named twice.
BlindScore score_blind_test(const std::filesystem::path& key,
                            const std::vector<std::filesystem::path>& answers);

}  // namespace understudy
