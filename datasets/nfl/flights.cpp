// Joins the two halves of a 2026 Big Data Bowl pass.
#include <algorithm>

#include <glm/common.hpp>

#include "common/text.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy::nfl {
namespace {

constexpr std::int64_t frames_of_a_snap = 4;
constexpr std::int64_t longest_flight = 100;

std::optional<double> yards_in(const Labels& labels, std::string_view name) {
  const std::optional<double> yards = parse_number(find_label(labels, {name}));
  return yards && std::abs(*yards) < 200 ? yards : std::nullopt;
}

/// From the line to the passer's hands, where it stays.
std::vector<Fix> ball_held_by(const RawTrack& passer, const Labels& play) {
  const Fix& first = passer.fixes.front();
  Vec2 spot = first.position;
  if (const std::optional<double> line = yards_in(play, "absoluteyardlinenumber")) {
    // The league's notes count it from the offence's own end, and its files from the field's.
    spot.x = std::abs(*line - spot.x) <= std::abs(120 - *line - spot.x) ? *line : 120 - *line;
  }
  std::vector<Fix> ball = passer.fixes;
  for (Fix& fix : ball) {
    const double share = static_cast<double>(fix.frame - first.frame) / frames_of_a_snap;
    if (share < 1) fix.position = glm::mix(spot, fix.position, share);
  }
  return ball;
}

/// One who is no longer tracked slows to a stop, so that the others do not see him freeze.
void coast(RawTrack& track, std::int64_t until) {
  const Fix last = track.fixes.back();
  const Fix before = track.fixes[std::max<std::size_t>(track.fixes.size(), 2) - 2];
  Vec2 step =
      (last.position - before.position) / std::max(static_cast<double>(last.frame - before.frame), 1.0);
  if (last.frame < until) track.last_seen = last.frame;
  for (std::int64_t frame = last.frame + 1; frame <= until; ++frame)
    track.fixes.push_back({frame, track.fixes.back().position + (step *= 0.9)});
}

}  // namespace

std::optional<std::filesystem::path> flights_beside(const std::filesystem::path& input) {
  constexpr std::string_view word = "input";
  std::string name = input.filename().string();
  const std::size_t at = name.find(word);
  if (at == std::string::npos) return {};
  const std::filesystem::path output = input.parent_path() / name.replace(at, word.size(), "output");
  return is_regular_file(output) ? std::optional(output) : std::nullopt;
}

Flights::Flights(const std::vector<Table>& outputs) {
  for (const Table& table : outputs) {
    for (RawPlay& play : read_raw_plays(table, {})) {
      std::pair key(play.game, play.id);
      plays_.try_emplace(std::move(key), std::move(play));
    }
  }
}

void Flights::complete(RawPlay& play) const {
  std::erase_if(play.players, [](const auto& player) { return player.second.fixes.empty(); });
  const RawTrack* passer = nullptr;
  for (auto& [id, track] : play.players) {
    std::ranges::sort(track.fixes, {}, &Fix::frame);
    if (is_one_of(find_label(track.labels, {"playerrole"}), {"passer"})) passer = &track;
  }
  play.events.emplace(passer != nullptr ? passer->fixes.front().frame : 0, "snap");
  if (passer == nullptr) return;
  play.ball.fixes = ball_held_by(*passer, play.labels);
  const Fix thrown = play.ball.fixes.back();
  play.events.emplace(thrown.frame, "pass_forward");

  const auto flight = plays_.find({play.game, play.id});
  const std::optional<double> x = yards_in(play.labels, "balllandx");
  const std::optional<double> y = yards_in(play.labels, "balllandy");
  if (flight == plays_.end() || !x || !y) return;
  std::int64_t frames = 0;
  for (const auto& [id, followed] : flight->second.players) {
    const auto player = play.players.find(id);
    for (const Fix& fix : followed.fixes) {
      if (player == play.players.end() || fix.frame < 1 || fix.frame > longest_flight) continue;
      player->second.fixes.push_back({thrown.frame + fix.frame, fix.position});
      frames = std::max(frames, fix.frame);
    }
  }
  for (std::int64_t frame = 1; frame <= frames; ++frame) {
    const double share = static_cast<double>(frame) / static_cast<double>(frames);
    play.ball.fixes.push_back({thrown.frame + frame, glm::mix(thrown.position, Vec2(*x, *y), share)});
  }
  if (frames > 0) play.events.emplace(thrown.frame + frames, "pass_arrived");
  for (auto& [id, track] : play.players) {
    std::ranges::sort(track.fixes, {}, &Fix::frame);
    if (track.fixes.back().frame >= thrown.frame) coast(track, thrown.frame + frames);
  }
}

}  // namespace understudy::nfl
