#include "games/football/tendencies.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "games/football/samples.hpp"
#include "games/football/state.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

/// For each column, whether it was so on a play. Nothing where it does not apply.
using Marks = std::vector<std::optional<bool>>;

/// In yards from the ball's spot, so long after the snap.
Vec2 place_of(const Tracking& play, const TrackedPlayer& player, double seconds = 0) {
  const std::size_t frame = std::min(play.start() + play.frames_in(seconds), play.frames - 1);
  return (player.at(frame) - Vec2(play.ball.at(play.start()))) / yard;
}

long count_of(const Tracking& play, int team, const auto& counts) {
  return std::ranges::count_if(
      play.players, [&](const TrackedPlayer& player) { return player.team == team && counts(player); });
}

std::string down_of(const Tracking& play) {
  const std::optional<double> down = parse_number(play.label("down"));
  const std::optional<double> distance = parse_number(play.label("distance"));
  if (!down || !distance || *down < 1 || *down > 4) return {};
  if (*down == 1) return "1st down";
  return formatted("{} and {}",
                   *down == 2   ? "2nd"
                   : *down == 3 ? "3rd"
                                : "4th",
                   *distance <= 3   ? "1-3"
                   : *distance <= 6 ? "4-6"
                                    : "7+");
}

/// Such as "Shotgun 3x1": where the passer stands, and the receivers on each side, the more first.
std::string formation_of(const Tracking& play) {
  const auto on_side = [&](double side) {
    return count_of(play, 0, [&](const TrackedPlayer& player) {
      const Vec2 at = place_of(play, player);
      return is_eligible(player.role) && at.y * side > 3 && (at.x > -3.5 || at.y * side > 7);
    });
  };
  const bool shotgun = count_of(play, 0, [&](const TrackedPlayer& player) {
                         return player.role == "QB" && place_of(play, player).x < -3;
                       }) > 0;
  return formatted("{} {}x{}", shotgun ? "Shotgun" : "Under centre", std::max(on_side(1), on_side(-1)),
                   std::min(on_side(1), on_side(-1)));
}

Marks offence_in(const Tracking& play) {
  constexpr double deep = 15 * yard;
  const bool pass = play.label("play_type") == "pass";
  Marks marks{pass, {}, {}};
  const Vec2 spot = play.ball.at(play.start());
  for (const char* arrival : {"pass_outcome_incomplete", "pass_outcome_caught", "pass_arrived"}) {
    if (const auto frame = play.frame_of(arrival)) marks[1] = play.ball.at(*frame).x - spot.x > deep;
  }
  const std::size_t end = std::min({whistle_frame(play), play.start() + play.frames_in(3), play.frames - 1});
  if (!pass) marks[2] = play.ball.at(end).y > spot.y;
  return marks;
}

Marks defence_in(const Tracking& play) {
  const auto defenders = [&](double seconds, const auto& is_there) {
    return count_of(play, 1,
                    [&](const TrackedPlayer& player) { return is_there(place_of(play, player, seconds)); });
  };
  Marks marks{defenders(0, [](Vec2 at) { return at.x > 10; }) >= 2,
              defenders(0, [](Vec2 at) { return at.x < 3 && std::abs(at.y) > 9; }) >= 2,
              defenders(0, [](Vec2 at) { return at.x < 7 && std::abs(at.y) < 7; }) >= 8,
              {}};
  if (play.label("play_type") == "pass")
    marks[3] = defenders(1.8, [](Vec2 at) { return at.x < 0 && std::abs(at.y) < 10; }) >= 5;
  return marks;
}

}  // namespace

std::vector<Tendencies> tendencies_of(std::span<const Tracking> plays, std::string_view club) {
  std::vector<Tendencies> tables;
  for (const bool attacking : {true, false}) {
    for (const bool by_down : {true, false}) {
      Tendencies table{attacking ? "offence" : "defence", by_down ? "down" : "formation",
                       attacking ? std::vector<std::string>{"pass", "deep", "run_left"}
                                 : std::vector<std::string>{"two_deep", "press", "eight_in_box", "blitz"}};
      for (const Tracking& play : plays) {
        const std::string type = play.label("play_type");
        const std::string situation = by_down ? down_of(play) : formation_of(play);
        if (!same_ignoring_case(play.label(table.side), club) || (type != "pass" && type != "run") ||
            situation.empty())
          continue;
        Tendencies::Row& row = table.rows[situation];
        ++row.plays;
        row.counts.resize(table.columns.size());
        for (std::size_t column = 0;
             const std::optional<bool>& mark : attacking ? offence_in(play) : defence_in(play)) {
          row.counts[column].times += mark == true ? 1 : 0;
          row.counts[column++].of += mark ? 1 : 0;
        }
      }
      if (!table.rows.empty()) tables.push_back(std::move(table));
    }
  }
  return tables;
}

}  // namespace understudy::football
