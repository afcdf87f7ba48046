#include "games/football/likeness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/pairing.hpp"
#include "common/refusal.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/written.hpp"
#include "games/football/tracked.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

constexpr double seconds_compared = 3;
constexpr std::size_t looks = 6;
/// What it costs, in yards, that a drawn player has no counterpart.
constexpr double missing = 10;

/// One player's part, in yards.
struct Part {
  Vec2 lineup{};
  std::array<Vec2, looks> moved{};
};

std::vector<Part> parts_in(const Tracking& play, int team, Vec2 flip = {1, 1}) {
  const std::size_t snap = play.frame_of("snap").value_or(play.frames);
  const auto frame_of_look = [&](std::size_t look) {
    return snap + std::lround(seconds_compared * play.frame_rate * static_cast<double>(look + 1) / looks);
  };
  std::vector<Part> parts;
  if (frame_of_look(looks - 1) >= play.frames) return parts;
  const Vec2 scale = flip / metres_per_yard;
  for (const TrackedPlayer& player : play.players) {
    if (player.team != team || player.role == "OL" || player.role == "DL") continue;
    Part& part = parts.emplace_back(Part{(player.at(snap) - Vec2(play.ball.at(snap))) * scale});
    for (std::size_t look = 0; look < looks; ++look) {
      part.moved[look] = (player.at(frame_of_look(look)) - player.at(snap)) * scale;
    }
  }
  return parts;
}

Likeness between(const Part& a, const Part& b) {
  Likeness likeness{.formation = glm::distance(a.lineup, b.lineup)};
  for (std::size_t look = 0; look < looks; ++look)
    likeness.routes += glm::distance(a.moved[look], b.moved[look]) / looks;
  return likeness;
}

Likeness between(const std::vector<Part>& drawn, const std::vector<Part>& real) {
  const auto pairs = best_pairing(drawn.size(), real.size(), [&](std::size_t a, std::size_t b) {
    return between(drawn[a], real[b]).difference();
  });
  Likeness mean;
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    const Likeness his =
        pairs[index] ? between(drawn[index], real[*pairs[index]]) : Likeness{0, missing, missing};
    mean.formation += his.formation / static_cast<double>(drawn.size());
    mean.routes += his.routes / static_cast<double>(drawn.size());
  }
  return mean;
}

/// The play as it is drawn, with no pass or tackle to cut a route short.
Tracking rehearsal_of(Play play, const std::filesystem::path& folder) {
  if (play.game != "football") throw Refusal("only a football play can be compared with tracking");
  play.referee = true;
  play.collisions = false;
  for_each_rule(play, [](WrittenRule& rule) {
    if (rule.type == "throw") rule.settings["after"] = 2 * seconds_compared;
  });
  return track(stage(play, 1, folder), snap_time(play) + seconds_compared + 0.5);
}

/// "run" or "pass". Empty if the play does not say.
std::string type_of(Play play) {
  std::string type = play.ball.carriers.size() > 1 ? "run" : "";
  for_each_rule(play, [&](WrittenRule& rule) {
    if (rule.type == "throw") type = "pass";
  });
  return type;
}

bool is_of_type(const Tracking& play, const std::string& type) {
  const auto label = play.labels.find("play_type");
  return !play.is_special() && (type.empty() || label == play.labels.end() || label->second == type);
}

}  // namespace

std::vector<Likeness> plays_like(const Play& play, std::span<const Tracking> tracked, int team,
                                 const std::filesystem::path& folder) {
  const Tracking rehearsal = rehearsal_of(play, folder);
  const std::vector<Part> drawn = parts_in(rehearsal, team);
  const std::vector<Part> flipped = parts_in(rehearsal, team, {1, -1});
  if (drawn.empty()) {
    throw Refusal(formatted("its {} has nobody but linemen to compare; add players or compare the other side",
                            team == 0 ? "offence" : "defence"));
  }
  const std::string type = type_of(play);
  std::vector<Likeness> ranking;
  for (std::size_t index = 0; index < tracked.size(); ++index) {
    const std::vector<Part> real = parts_in(tracked[index], team);
    if (real.empty() || !is_of_type(tracked[index], type)) continue;
    Likeness mirror = between(flipped, real);
    mirror.mirrored = true;
    ranking.push_back(std::ranges::min(between(drawn, real), mirror, {}, &Likeness::difference));
    ranking.back().play = index;
  }
  std::ranges::stable_sort(ranking, {}, &Likeness::difference);
  return ranking;
}

}  // namespace understudy::football
