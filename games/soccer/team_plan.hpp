#pragma once

#include "games/soccer/tactics.hpp"

namespace understudy::soccer {

/// A scripted team's state, and the messages that stand for its players. It follows the referee and not what
/// a script meant to do, so it holds when others drive some of the team, or all of it until a moment ago.
struct TeamPlan {
  enum class Phase : std::uint8_t { kick_off, defending, attacking };

  /// "Receive the ball here."
  struct Reception {
    Shirt receiver = 0;
    Vec2 point{};
    bool contested = false;  ///< He goes to the ball and does not wait for it.
  };

  /// Brings the plan up to this tick. Any scripted field player calls it before he decides.
  void update(const World& world, int team, const View& view, const Style& style);

  Phase phase = Phase::defending;
  std::optional<Reception> reception;
  std::optional<Shirt> supporter;  ///< "Support the attacker from `support_spot`."
  Vec2 support_spot{};
  std::vector<SupportSpot> spots;  ///< As last scored. `support_spot` is the best of them.
  Random random{0};

  std::optional<long> updated_at;
  long touch_seen = -1;  ///< The tick of the last touch that was acted on.
  long rescore_at = 0;   ///< The tick on which the support spots are next scored.
};

}  // namespace understudy::soccer
