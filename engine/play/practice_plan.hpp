#pragma once

#include "engine/play/play.hpp"

namespace understudy {

/// Drills in order, each for so many minutes. It holds its own copy of each, so it can be sent as one file.
struct PracticePlan {
  static constexpr int format_version = 1;
  static constexpr std::size_t most_blocks = 100;
  static constexpr double most_minutes = 600;

  struct Block {
    std::string name;
    double minutes = 0;
    std::string notes;
    std::optional<Play> play;  ///< A warm-up or a break has none.

    bool operator==(const Block&) const = default;
  };

  std::string name;
  std::string notes;
  std::vector<Block> blocks;

  bool operator==(const PracticePlan&) const = default;
};

}  // namespace understudy
