#pragma once

#include "datasets/nfl/raw_play.hpp"

// The 2026 Big Data Bowl cuts each pass in two. An input file runs from the snap to the throw, with no ball.
// Its output file follows the target and the defenders near him until the ball lands, and counts its frames
// anew.
namespace understudy::nfl {

/// The output file that is named like an input file.
std::optional<std::filesystem::path> flights_beside(const std::filesystem::path& input);

class Flights {
 public:
  explicit Flights(const std::vector<Table>& outputs);

  /// Gives a play from an input file its events, a ball, and its flight if there is one.
  void complete(RawPlay& play) const;

 private:
  std::map<std::pair<std::string, std::string>, RawPlay> plays_;
};

}  // namespace understudy::nfl
