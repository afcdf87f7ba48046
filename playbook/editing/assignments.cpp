#include "playbook/editing/assignments.hpp"

#include "common/text.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/scouting.hpp"

namespace understudy {
namespace {

/// As his own team sees it.
const char* side_of(const Assignment& player, double y) {
  return (y > 0) == (player.team == 0) ? "left" : "right";
}

std::string text_in(const WrittenRule& rule, std::string_view name) {
  const auto* text = setting_of<std::string>(rule, name);
  return text != nullptr ? *text : "";
}

/// `path` is measured from the ball.
std::string route_words(const Play& play, const Assignment& player, const WrittenRule& rule,
                        const Polyline& path) {
  const Scouting* game = game_of(play).info.scouting;
  const Vec2 way = path.back() - path.front();
  const std::string& unit = roster_of(play).unit;
  const bool handed_off = !play.ball.carriers.empty() && play.ball.carriers.back() == player.name &&
                          play.ball.carriers.size() > 1;
  if (handed_off)
    return formatted("take the hand-off, and run {}",
                     std::abs(path.back().y) < 2 ? "up the middle" : side_of(player, path.back().y));
  if (player.role == "QB" && way.x < 0 && std::abs(way.y) < 4)
    return formatted("drop to {:.0f} {}", -path.back().x, unit);
  if (game == nullptr || player.team != 0 || player.role == "OL" || player.role == "QB" ||
      length_of(path) < 5)
    return formatted("{} {:.0f} {} {}", rule.type == "dribble" ? rule.type : "run", length_of(path), unit,
                     std::abs(way.y) > std::abs(way.x)   ? side_of(player, way.y)
                     : (way.x > 0) == (player.team == 0) ? "forward"
                                                         : "back");
  const Scouting::Branch branch = game->branch_like(path);
  const bool has_depth = branch.name != "go" && branch.depth > 0;
  return branch.name + (has_depth ? formatted(" at {:.0f} {}", branch.depth, unit) : "") +
         (text_in(rule, "end") == "settle" ? ", and settle" : "");
}

/// Empty for what is not worth writing. `at` moves on with him.
std::string words_for(const Play& play, const Assignment& player, const WrittenRule& rule, Vec2& at) {
  constexpr double noticeable_seconds = 0.75;
  const std::string target = text_in(rule, "target");
  if (const auto* points = setting_of<Polyline>(rule, "path")) {
    Polyline path{at};
    for (const Vec2 point : *points) path.push_back(path.front() + point);
    at = path.back();
    if (rule.type == "motion") return formatted("motion {}", side_of(player, points->back().y));
    if (rule.type != "zone") return route_words(play, player, rule, path);
    const bool wide = std::abs(at.y) > 11;
    const char* area = at.x > 13 ? "deep" : wide ? "flat" : "hook";
    return formatted("zone: {} {}, at {:.0f} {}", area,
                     std::abs(at.y) < 2.5 ? "middle" : side_of(player, at.y), at.x, roster_of(play).unit);
  }
  if (rule.type == "throw") {
    std::vector<std::string> reads{target};
    for (const char* later : {"second", "third", "fourth"}) {
      if (rule.settings.contains(later)) reads.push_back(text_in(rule, later));
    }
    return "read " + listed(reads);
  }
  if (rule_type(rule.type).kicks()) {
    const auto* touch = setting_of<double>(rule, "touch");
    if (target.empty()) return rule.type;
    return formatted("{} to {}{}", rule.type == "loft" ? "loft it" : rule.type, target,
                     touch != nullptr && *touch == 0 ? " first time" : "");
  }
  if (rule.type == "press") return "press the ball";
  if (rule.type == "shape") return "hold the shape, and slide with the ball";
  const std::string slide = text_in(rule, "slide");
  if (rule.type == "protect")
    return slide.empty() || slide == "none" ? "protect" : "protect, sliding " + slide;
  if (rule.type == "cover") return "man on " + target;
  if (rule.type == "pursue" && (target == "ball" || target == "carrier"))
    return player.role == "DL" ? "rush" : "blitz";
  if (rule.type == "learned") return "play as learned";
  if (rule.type == "track") return "run as tracked";
  const auto* seconds = setting_of<double>(rule, "seconds");
  if (rule.type == "wait" &&
      (text_in(rule, "until") == "snap" || (seconds != nullptr && *seconds < noticeable_seconds)))
    return {};
  return summary_of(rule);
}

}  // namespace

std::string job_of(const Play& play, PlayerId player) {
  const Assignment& self = play.players[player];
  std::string job;
  Vec2 at = self.at;
  const PassChain chain(play);
  const auto receive_before = [&](std::size_t step) {
    for (const DrawnKick& kick : chain.kicks) {
      if (kick.to == player && kick.taken_at == step)
        job += (job.empty() ? "receive from " : ", then receive from ") + play.players[kick.from].name;
    }
  };
  for (const WrittenStep& step : self.steps) {
    receive_before(&step - self.steps.data());
    for (const WrittenRule& rule : leader_first(step)) {
      const std::string words = words_for(play, self, rule, at);
      if (!words.empty())
        job += (job.empty() ? "" : rule.type == leader_of(step).type ? ", then " : ", and ") + words;
    }
  }
  receive_before(self.steps.size());
  if (job.empty() && !play.team_plays.empty()) return "As the team play says";
  if (job.empty() && roster_of(play).has_board()) return self.role == "GK" ? "Keep goal" : "Hold your place";
  return job.empty() ? "No assignment" : worded(job.substr(0, 1)) + job.substr(1);
}

}  // namespace understudy
