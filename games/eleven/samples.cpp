#include "games/eleven/samples.hpp"

#include "common/refusal.hpp"
#include "games/eleven/sensors.hpp"
#include "games/eleven/state.hpp"
#include "games/eleven/tracked.hpp"

namespace understudy::eleven {
namespace {

constexpr double episode_seconds = 30;
constexpr double sample_seconds = 0.2;
/// A ghost keeps the station that he began with, so samples have one that is as stale.
constexpr std::size_t samples_to_a_station = 25;

std::size_t stride_of(const Tracking& match) {
  return std::max<std::size_t>(1, match.frames_in(sample_seconds));
}

Labels labels_of(const Tracking& match, const TrackedPlayer& player, std::size_t frame) {
  return {{"match", match.name},   {"minute", number_text(std::floor(match.time_of(frame) / 60))},
          {"player", player.name}, {"number", player.number},
          {"role", player.role},   {"team", match.teams[player.team]}};
}

std::optional<Sample> sample_of(const Tracking& match, std::size_t frame, World& world, PlayerId id) {
  const Spell* spell = match.players[id].trail.spell_at(frame);
  const auto ahead = static_cast<double>(stride_of(match));
  const double half = sample_seconds / 2 * match.frame_rate;
  if (spell == nullptr || frame < spell->first + half || frame + ahead + half >= spell->end()) return {};
  if (!match.shows_play(match.players[id], frame - half, frame + ahead + half)) return {};
  const auto velocity_at = [&](double then) {
    return Vec2(spell->at(then + half) - spell->at(then - half)) / sample_seconds;
  };
  const Vec2 velocity = velocity_at(frame);
  Player& player = world.players[id];
  const Vec2 as_others_see_it = std::exchange(player.velocity, velocity);
  Situation situation(schema());
  sense(world, id, situation);
  player.velocity = as_others_see_it;
  return Sample{
      match.time_of(frame), situation.values(),
      action_for((velocity_at(frame + ahead) - velocity) / match.time_of(stride_of(match)), player)};
}

}  // namespace

Pick::Pick(std::vector<std::string> roles, std::vector<Condition> where)
    : roles_(std::move(roles)), where_(std::move(where)) {
  if (roles_.empty()) roles_ = {"DF", "MF", "FW"};
  for (std::string& role : roles_) {
    role = lower_case(role);
    require_one_of("--role", role, std::array{"gk", "df", "mf", "fw"});
  }
  for (const Condition& condition : where_)
    condition.check_column({"match", "minute", "player", "number", "role", "team"});
}

bool Pick::takes(const Tracking& match, const TrackedPlayer& player, std::size_t frame) const {
  const Labels labels = labels_of(match, player, frame);
  return std::ranges::count(roles_, lower_case(player.role)) > 0 &&
         std::ranges::all_of(where_, [&](const Condition& condition) {
           const bool by_side =
               condition.is_about("team") && (condition.names("home") || condition.names("away"));
           return condition.holds(!by_side ? *condition.find_in(labels) : player.team == 0 ? "home" : "away");
         });
}

std::vector<Episode> episodes_of(const Tracking& match, const Pick& pick) {
  const std::size_t stride = stride_of(match);
  std::vector<Episode> episodes;
  for (std::size_t part = 0; match.frames_in(part * episode_seconds) < match.frames; ++part) {
    const auto first = static_cast<std::size_t>(std::ceil(part * episode_seconds * match.frame_rate));
    // Nothing of the next half minute, which may be held out, is looked at.
    const std::size_t end = match.frames_in((part + 1) * episode_seconds - 2 * sample_seconds);
    std::map<PlayerId, Episode> taken;
    for (PlayerId id = 0; id < match.players.size(); ++id) {
      if (!pick.takes(match, match.players[id], first)) continue;
      taken[id] = {.id = formatted("{}/{}/{}", match.name, part, id),
                   .labels = labels_of(match, match.players[id], first),
                   .ending = Ending::truncated};
    }
    std::vector<Vec2> stations;
    for (std::size_t frame = first; frame < end && !taken.empty(); frame += stride) {
      if ((frame - first) / stride % samples_to_a_station == 0) stations = stations_at(match, frame);
      if (!match.ball_known(frame)) continue;
      World world = snapshot(match, frame, stations);
      for (auto& [id, episode] : taken) {
        if (auto sample = sample_of(match, frame, world, id)) episode.samples.push_back(*std::move(sample));
      }
    }
    for (auto& [id, episode] : taken) {
      if (!episode.samples.empty()) episodes.push_back(std::move(episode));
    }
  }
  return episodes;
}

}  // namespace understudy::eleven
