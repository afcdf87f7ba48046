#pragma once

#include "engine/scene.hpp"
#include "playbook/matchups.hpp"
#include "viewer/playbook/workbench.hpp"

namespace understudy::viewer {

/// The play against each coverage, on request. A click calls that one.
class SideBySide {
 public:
  void draw(Workbench& bench);

 private:
  struct Card {
    std::string call;
    Matchup matchup;
    Scene picture;
  };

  void start(const Workbench& bench);

  Job<std::vector<Card>> running_;
  std::vector<Card> cards_;
  /// The offence and the rest of the call, which the cards are for.
  std::pair<std::vector<Assignment>, std::string> tried_;
};

}  // namespace understudy::viewer
