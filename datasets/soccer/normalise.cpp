#include <utility>

#include <glm/geometric.hpp>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/soccer/raw_match.hpp"
#include "datasets/table/headings.hpp"

namespace understudy::soccer_files {
namespace {

using Sighting = RawTrail::Sighting;

constexpr double longest_gap = 2;  // Seconds. A longer one is a break, and is not filled.
constexpr double top_ball_speed = 60;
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

Vec2 in_metres(const RawMatch& raw, Vec2 given) {
  const std::array<Vec2, 5> scales{Vec2(1), Vec2(0.01), Vec2(metres_per_yard), raw.pitch, raw.pitch / 100.0};
  Vec2 place = given * scales[static_cast<std::size_t>(raw.axes.unit)];
  if (raw.axes.origin != Axes::Origin::centre) place -= raw.pitch / 2.0;
  if (raw.axes.origin == Axes::Origin::top_left) place.y = -place.y;
  return place;
}

void convert_to_metres(RawMatch& raw) {
  const double height_scale =
      raw.axes.unit < Axes::Unit::fraction ? in_metres(raw, {1, 0}).x - in_metres(raw, {}).x : 1;
  for (RawTrail* trail : trails_of(raw)) {
    for (Sighting& seen : trail->sightings)
      seen.position =
          Vec3(in_metres(raw, seen.position), std::clamp(seen.position.z * height_scale, 0.0, 100.0));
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
  if (raw.surveyed && kept > 0) {
    if (dropped > 0) raw.notes.push_back("left out " + counted(dropped, "reading") + " off the pitch");
  } else if (dropped > kept / 30 || most - least < 3) {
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
      refuse(raw, formatted("a player is in two places in frame {}; if the frames start again, add a column "
                            "'period', and if two teams share numbers, a column 'team'",
                            twice->moment.frame));
    }
    const auto repeats = std::ranges::unique(trail->sightings, {}, &Sighting::moment);
    trail->sightings.erase(repeats.begin(), repeats.end());
  }
}

bool runs_on(Moment from, Moment to, double frame_rate) {
  return from.period == to.period && 1.0 * to.frame - from.frame <= longest_gap * frame_rate;
}

/// A leap faster than `top_speed` is the tracking's mistake or a cut.
bool leaps(const Sighting& from, const Sighting& to, double frame_rate, double top_speed) {
  constexpr double noise = 2;
  return glm::distance(from.position, to.position) >
         noise + top_speed * (1.0 * to.moment.frame - from.moment.frame) / frame_rate;
}

/// Some exports put a lost ball at exactly 0, 0. One that really lies there, as at a kick-off, rolls in or
/// out.
void drop_parked_ball(RawMatch& raw) {
  const auto parked = [zero = glm::vec2(in_metres(raw, {}))](const Sighting& seen) {
    return glm::vec2(seen.position) == zero;
  };
  const auto rolls = [&](const Sighting& from, const Sighting& to) {
    return runs_on(from.moment, to.moment, raw.frame_rate) &&
           !leaps(from, to, raw.frame_rate, top_ball_speed);
  };
  const std::deque<Sighting> all = std::exchange(raw.ball.sightings, {});
  for (auto first = all.begin(), end = first; first != all.end(); first = end) {
    end =
        std::find_if(first, all.end(), [&](const Sighting& seen) { return parked(seen) != parked(*first); });
    const bool real = !parked(*first) || end - first == 1 ||
                      (first != all.begin() && rolls(first[-1], *first)) ||
                      (end != all.end() && rolls(end[-1], *end));
    if (real) raw.ball.sightings.insert(raw.ball.sightings.end(), first, end);
  }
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
  // A tracker that often loses its players gives thousands, each for a short while.
  std::size_t positions = 0;
  for (const RawPlayer& player : raw.players)
    positions += 1 + timeline.at(player.trail.sightings.back().moment) -
                 timeline.at(player.trail.sightings.front().moment);
  check_limits(raw, frames, positions);
  return timeline;
}

/// A leap begins a new spell.
Trail filled(const RawTrail& raw, const Timeline& timeline, double frame_rate, double top_speed) {
  Trail trail;
  const Sighting* last = nullptr;
  auto entry = timeline.begin();
  for (const Sighting& seen : raw.sightings) {
    while (entry != timeline.end() && entry->first < seen.moment) ++entry;
    if (entry == timeline.end() || entry->first != seen.moment) continue;
    const int steps = last != nullptr && runs_on(last->moment, seen.moment, frame_rate)
                          ? seen.moment.frame - last->moment.frame
                          : 0;
    if (steps == 0 || leaps(*last, seen, frame_rate, top_speed)) {
      trail.spells.push_back({entry->second, {seen.position}});
    } else {
      for (int step = 1; step <= steps; ++step)
        trail.spells.back().path.push_back(
            glm::mix(Vec3(last->position), Vec3(seen.position), 1.0 * step / steps));
    }
    if (seen.guessed) trail.guessed.frames.push_back(entry->second);
    last = &seen;
  }
  return trail;
}

/// Marks the frames that were filled across more than a dropped reading or two. They are a straight line
/// where he was lost, or where a stoppage was taken out of the file.
void mark_unseen(const RawTrail& raw, const Timeline& timeline, double frame_rate, FrameSet& guessed) {
  constexpr double slight_gap = 0.2;  // Seconds.
  const std::deque<Sighting>& seen = raw.sightings;
  const auto step_to = [&](std::size_t at) {
    return runs_on(seen[at - 1].moment, seen[at].moment, frame_rate)
               ? seen[at].moment.frame - seen[at - 1].moment.frame
               : 0;
  };
  std::vector<int> steps;
  for (std::size_t at = 1; at < seen.size(); ++at) {
    if (step_to(at) > 0) steps.push_back(step_to(at));
  }
  if (steps.empty()) return;
  // A source may keep only every so many frames.
  std::ranges::sort(steps);
  const double trusted = std::max(slight_gap * frame_rate, 1.5 * steps[(steps.size() - 1) / 2]);
  for (std::size_t at = 1; at < seen.size(); ++at) {
    if (step_to(at) <= trusted) continue;
    const std::size_t end = timeline.at(seen[at].moment);
    for (std::size_t frame = end - step_to(at) + 1; frame < end; ++frame) guessed.frames.push_back(frame);
  }
  std::ranges::sort(guessed.frames);
}

/// Where the source gives none, by how far up the pitch he stands on average.
void give_roles(Tracking& match) {
  std::vector<double> depths;
  std::array<Vec2, 2> teams{};
  for (const TrackedPlayer& player : match.players) {
    Vec2 sum{};
    for (const Spell& spell : player.trail.spells) {
      for (const Vec3& place : spell.path) sum += Vec2(player.team == 0 ? place.x : -place.x, 1);
    }
    depths.push_back(sum.x / sum.y);
    teams[player.team] += sum;
  }
  for (std::size_t index = 0; TrackedPlayer& player : match.players) {
    const double depth = depths[index++];
    const double ahead = depth - teams[player.team].x / teams[player.team].y;
    if (!player.role.empty()) continue;
    player.role = ahead < -3 ? "DF" : ahead < 8 ? "MF" : "FW";
    if (ahead < -15 && depth < 20 - match.pitch.x / 2) player.role = "GK";
  }
}

/// Vendors call every match's file "tracking", and vests call theirs after a player. Then the folder says
/// more.
std::string name_of_match(const RawMatch& raw) {
  const std::string name = name_of_recording(raw.file);
  const bool plain = raw.surveyed || is_one_of(name, {"tracking", "trackingdata"});
  return plain ? std::filesystem::canonical(raw.file).parent_path().filename().string() : name;
}

}  // namespace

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

void check_size(const RawMatch& raw) {
  // Each team's file may have the ball.
  std::size_t frames = std::max(raw.ball.sightings.size() / 2, raw.dead.size());
  std::size_t positions = 0;
  for (const RawPlayer& player : raw.players) {
    frames = std::max(frames, player.trail.sightings.size());
    positions += player.trail.sightings.size();
  }
  check_limits(raw, frames, positions);
}

Tracking normalised(RawMatch raw) {
  if (!(raw.frame_rate >= 1 && raw.frame_rate <= 200))
    refuse(raw, formatted("its frame rate is {}; it must be from 1 to 200 a second", raw.frame_rate));
  if (!(raw.pitch.y >= 10 && raw.pitch.x >= raw.pitch.y && raw.pitch.x <= 200)) {
    refuse(raw, formatted("its pitch is {} x {}; give the length and then the width, from 10 to 200 metres",
                          raw.pitch.x, raw.pitch.y));
  }
  // Some exports put those who are on the bench at exactly 0, 0.
  for (RawPlayer& player : raw.players)
    std::erase_if(player.trail.sightings,
                  [&](const Sighting& seen) { return !raw.surveyed && Vec2(seen.position) == Vec2{}; });
  // Second Spectrum buries a ball that it has lost.
  std::erase_if(raw.ball.sightings,
                [](const Sighting& seen) { return Vec2(seen.position) == Vec2{} && seen.position.z < 0; });
  convert_to_metres(raw);
  keep_on_pitch(raw);
  put_in_order(raw);
  drop_parked_ball(raw);
  turn_to_one_direction(raw);
  const Timeline timeline = timeline_of(raw);

  Tracking match{.name = name_of_match(raw),
                 .teams = raw.teams,
                 .pitch = raw.pitch,
                 .frame_rate = raw.frame_rate,
                 .frames = timeline.rbegin()->second + 1,
                 .ball = filled(raw.ball, timeline, raw.frame_rate, top_ball_speed),
                 .notes = raw.notes};
  for (const Moment moment : raw.dead) {
    if (const auto entry = timeline.find(moment); entry != timeline.end())
      match.dead.frames.push_back(entry->second);
  }
  std::ranges::stable_sort(raw.players, {}, [](const RawPlayer& player) {
    return std::pair(player.team, parse_number(player.number).value_or(1000));
  });
  for (RawPlayer& player : raw.players) {
    const std::string unnamed =
        raw.teams[player.team] + " " + (player.number.empty() ? player.id : player.number);
    const RawTrail seen = std::exchange(player.trail, {});
    Trail trail = filled(seen, timeline, raw.frame_rate, 12);
    mark_unseen(seen, timeline, raw.frame_rate, trail.guessed);
    match.players.push_back({player.name.empty() ? unnamed : player.name, player.number,
                             role_named(player.position), player.team, std::move(trail)});
  }
  give_roles(match);
  add_events(raw, timeline, match);
  return match;
}

}  // namespace understudy::soccer_files
