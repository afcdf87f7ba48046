#include <utility>

#include <glm/geometric.hpp>

#include "datasets/files.hpp"
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "datasets/soccer/raw_match.hpp"
#include "datasets/table/headings.hpp"
#include "datasets/text.hpp"

namespace understudy::soccer_files {
namespace {

using Sighting = RawTrail::Sighting;

constexpr double longest_gap = 2;  // Seconds. A longer one is a break, and is not filled.
constexpr std::size_t most_frames = 2'000'000;
constexpr std::size_t most_positions = 60'000'000;
constexpr std::size_t most_players = 100'000;  // A table of many plays has each man once in each.

[[noreturn]] void refuse(const RawMatch& raw, const std::string& cause) {
  throw Refusal(raw.file.string() + ": " + cause);
}

void check_limits(const RawMatch& raw, std::size_t frames, std::size_t positions) {
  if (frames <= most_frames && positions <= most_positions && raw.players.size() <= most_players) return;
  refuse(raw,
         formatted("it has at least {} frames of {} players, and the limits are {} frames, {} players and "
                   "{} positions; split it",
                   frames, raw.players.size(), most_frames, most_players, most_positions));
}

std::vector<RawTrail*> trails_of(RawMatch& raw) {
  std::vector<RawTrail*> trails{&raw.ball};
  for (RawPlayer& player : raw.players) trails.push_back(&player.trail);
  return trails;
}

void convert_to_metres(RawMatch& raw) {
  const std::array<Vec2, 5> scales{Vec2(1), Vec2(0.01), Vec2(metres_per_yard), raw.pitch, raw.pitch / 100.0};
  const Vec2 scale = scales[static_cast<std::size_t>(raw.axes.unit)];
  const double height_scale = raw.axes.unit < Axes::Unit::fraction ? scale.x : 1;
  for (RawTrail* trail : trails_of(raw)) {
    for (Sighting& seen : trail->sightings) {
      Vec2 place = Vec2(seen.position) * scale;
      if (raw.axes.origin != Axes::Origin::centre) place -= raw.pitch / 2.0;
      if (raw.axes.origin == Axes::Origin::top_left) place.y = -place.y;
      seen.position = Vec3(place, std::clamp(seen.position.z * height_scale, 0.0, 100.0));
    }
  }
}

/// Wrong units would give a match that looks nearly right, so they are refused. Stray readings are dropped.
void keep_on_pitch(RawMatch& raw) {
  constexpr double run_off = 8;
  const auto astray = [&](const Sighting& seen) {
    return !(std::abs(seen.position.x) < raw.pitch.x / 2 + run_off &&
             std::abs(seen.position.y) < raw.pitch.y / 2 + run_off);
  };
  std::size_t kept = 0;
  std::size_t dropped = 0;
  float least = INFINITY;
  float most = -INFINITY;
  for (RawPlayer& player : raw.players) {
    dropped += std::erase_if(player.trail.sightings, astray);
    kept += player.trail.sightings.size();
    for (const Sighting& seen : player.trail.sightings) {
      least = std::min(least, seen.position.x);
      most = std::max(most, seen.position.x);
    }
  }
  std::erase_if(raw.ball.sightings, astray);
  std::erase_if(raw.players, [](const RawPlayer& player) { return player.trail.sightings.empty(); });
  if (kept + dropped == 0) refuse(raw, "no player has a position in any frame of play");
  if (dropped > kept / 30 || most - least < 3) {
    refuse(raw, formatted("the players {} a pitch of {} x {} m; check the units and origin in its metadata",
                          dropped > 0 ? "are often outside" : "never leave one spot of", raw.pitch.x,
                          raw.pitch.y));
  }
}

void put_in_order(RawMatch& raw) {
  for (RawTrail* trail : trails_of(raw)) {
    std::ranges::stable_sort(trail->sightings, {}, &Sighting::moment);
    const auto twice = std::ranges::adjacent_find(trail->sightings, [](const Sighting& a, const Sighting& b) {
      return a.moment == b.moment && glm::distance(a.position, b.position) > 1;
    });
    if (twice != trail->sightings.end() && trail != &raw.ball) {
      refuse(
          raw,
          formatted("a player is in two places in frame {}; if the frames start again, add a column 'period'",
                    twice->moment.frame));
    }
    const auto repeats = std::ranges::unique(trail->sightings, {}, &Sighting::moment);
    trail->sightings.erase(repeats.begin(), repeats.end());
  }
}

/// Whichever way play goes, a team stands nearer its own goal than the other team does.
void turn_to_one_direction(RawMatch& raw) {
  std::map<int, std::array<Vec2, 2>> sums;  // Of x and of 1, for each period and team.
  for (const RawPlayer& player : raw.players) {
    for (const Sighting& seen : player.trail.sightings)
      sums[seen.moment.period][player.team] += Vec2(seen.position.x, 1);
  }
  const auto mean = [](Vec2 sum) { return sum.x / std::max(sum.y, 1.0); };
  for (RawTrail* trail : trails_of(raw)) {
    for (Sighting& seen : trail->sightings) {
      const auto& [home, away] = sums[seen.moment.period];
      if (mean(home) > mean(away)) seen.position *= glm::vec3(-1, -1, 1);
    }
  }
}

bool runs_on(Moment from, Moment to, double frame_rate) {
  return from.period == to.period && 1.0 * to.frame - from.frame <= longest_gap * frame_rate;
}

Timeline timeline_of(const RawMatch& raw) {
  Timeline timeline;
  for (const RawPlayer& player : raw.players) {
    auto hint = timeline.begin();
    for (const Sighting& seen : player.trail.sightings) hint = ++timeline.try_emplace(hint, seen.moment);
  }
  for (auto last = timeline.begin(), next = std::next(last); next != timeline.end(); last = next++) {
    const bool unbroken = runs_on(last->first, next->first, raw.frame_rate);
    next->second = last->second + (unbroken ? next->first.frame - last->first.frame : 1);
  }
  const std::size_t frames = timeline.rbegin()->second + 1;
  check_limits(raw, frames, frames * raw.players.size());
  return timeline;
}

/// A leap faster than `top_speed` is the tracking's mistake or a cut, and begins a new spell.
Trail filled(const RawTrail& raw, const Timeline& timeline, double frame_rate, double top_speed) {
  constexpr double noise = 2;
  Trail trail;
  const Sighting* last = nullptr;
  auto entry = timeline.begin();
  for (const Sighting& seen : raw.sightings) {
    while (entry != timeline.end() && entry->first < seen.moment) ++entry;
    if (entry == timeline.end() || entry->first != seen.moment) continue;
    const int steps = last != nullptr && runs_on(last->moment, seen.moment, frame_rate)
                          ? seen.moment.frame - last->moment.frame
                          : 0;
    if (steps == 0 || glm::distance(last->position, seen.position) > noise + top_speed * steps / frame_rate) {
      trail.spells.push_back({entry->second, {seen.position}});
    } else {
      for (int step = 1; step <= steps; ++step)
        trail.spells.back().path.push_back(
            glm::mix(Vec3(last->position), Vec3(seen.position), 1.0 * step / steps));
    }
    last = &seen;
  }
  return trail;
}

std::string role_named(const std::string& position) {
  struct Role {
    const char* name;
    std::string_view letters;
    std::vector<std::string_view> words;
  };
  static const std::array<Role, 4> roles{
      {{"GK", " g gk ", {"keeper"}},
       {"MF", " m mf mid cm dm am lm rm cdm cam ", {"midfield"}},
       {"DF", " d df def cb lb rb lcb rcb lwb rwb ", {"back", "defen"}},
       {"FW", " f fw fwd st cf lw rw ", {"forward", "striker", "wing", "attack"}}}};
  const std::string given = lower_case(position);
  const auto said = [&](std::string_view word) { return given.find(word) != std::string::npos; };
  for (const Role& role : roles) {
    if (role.letters.find(" " + given + " ") != std::string::npos || std::ranges::any_of(role.words, said))
      return role.name;
  }
  return "";
}

/// Where the source gives none, by how far up the pitch he stands on average.
void give_roles(TrackedMatch& match) {
  std::vector<double> depths;
  std::array<Vec2, 2> teams{};
  for (const TrackedMatch::Player& player : match.players) {
    Vec2 sum{};
    for (const Spell& spell : player.trail.spells) {
      for (const Vec3& place : spell.path) sum += Vec2(player.team == 0 ? place.x : -place.x, 1);
    }
    depths.push_back(sum.x / sum.y);
    teams[player.team] += sum;
  }
  for (std::size_t index = 0; TrackedMatch::Player& player : match.players) {
    const double depth = depths[index++];
    const double ahead = depth - teams[player.team].x / teams[player.team].y;
    if (!player.role.empty()) continue;
    player.role = ahead < -3 ? "DF" : ahead < 8 ? "MF" : "FW";
    if (ahead < -15 && depth < 20 - match.pitch.x / 2) player.role = "GK";
  }
}

/// Vendors call every match's file "tracking", and then its folder says more.
std::string name_of_match(const std::filesystem::path& file) {
  const std::string name = name_of_recording(file);
  const bool plain = is_one_of(name, {"tracking", "trackingdata"});
  return plain ? std::filesystem::canonical(file).parent_path().filename().string() : name;
}

}  // namespace

void check_size(const RawMatch& raw) {
  std::size_t frames = raw.ball.sightings.size() / 2;  // Each team's file may have the ball.
  std::size_t positions = 0;
  for (const RawPlayer& player : raw.players) {
    frames = std::max(frames, player.trail.sightings.size());
    positions += player.trail.sightings.size();
  }
  check_limits(raw, frames, positions);
}

TrackedMatch normalised(RawMatch raw) {
  if (!(raw.frame_rate >= 1 && raw.frame_rate <= 200))
    refuse(raw, formatted("its frame rate is {}; it must be from 1 to 200 a second", raw.frame_rate));
  if (!(raw.pitch.y >= 10 && raw.pitch.x >= raw.pitch.y && raw.pitch.x <= 200)) {
    refuse(raw, formatted("its pitch is {} x {}; give the length and then the width, from 10 to 200 metres",
                          raw.pitch.x, raw.pitch.y));
  }
  // Some exports put those who are on the bench at exactly 0, 0.
  for (RawPlayer& player : raw.players)
    std::erase_if(player.trail.sightings, [](const Sighting& seen) { return Vec2(seen.position) == Vec2{}; });
  convert_to_metres(raw);
  keep_on_pitch(raw);
  put_in_order(raw);
  turn_to_one_direction(raw);
  const Timeline timeline = timeline_of(raw);

  TrackedMatch match{.name = name_of_match(raw.file),
                     .teams = raw.teams,
                     .pitch = raw.pitch,
                     .frame_rate = raw.frame_rate,
                     .frames = timeline.rbegin()->second + 1,
                     .ball = filled(raw.ball, timeline, raw.frame_rate, 60)};
  std::ranges::stable_sort(raw.players, {}, [](const RawPlayer& player) {
    return std::pair(player.team, parse_number(player.number).value_or(1000));
  });
  for (RawPlayer& player : raw.players) {
    const std::string unnamed =
        raw.teams[player.team] + " " + (player.number.empty() ? player.id : player.number);
    match.players.push_back({player.name.empty() ? unnamed : player.name, player.number,
                             role_named(player.position), player.team,
                             filled(std::exchange(player.trail, {}), timeline, raw.frame_rate, 12)});
  }
  give_roles(match);
  add_events(raw, timeline, match);
  return match;
}

}  // namespace understudy::soccer_files
