// Events that are typed in by a clock are seconds off the tracking. A kick shows where: the ball is at his
// feet.
#include <set>

#include <glm/geometric.hpp>

#include "common/refusal.hpp"
#include "datasets/soccer/raw_match.hpp"

namespace understudy::soccer_files {
namespace {

using Event = TrackedEvent;

constexpr double reach = 2.5;
constexpr double clock_error = 10;    // Seconds, shared by a period's events.
constexpr double typing_error = 1.5;  // Seconds, of each.

bool is_kick(const std::string& name) {
  constexpr std::array kicks{"pass", "offside pass", "cross", "shot",         "clearance",
                             "goal", "miss",         "post",  "attempt saved"};
  return std::ranges::count(kicks, name) > 0;
}

/// How much it looks as if he strikes the ball on this frame, from 0 to 1.
double strike_at(const Tracking& match, std::size_t player, double frame) {
  const Spell* ball = match.ball.spell_at(frame);
  const Spell* man = match.players[player].trail.spell_at(frame);
  if (ball == nullptr || man == nullptr) return 0;
  const auto gap = [&](double seconds) {
    const double then = frame + seconds * match.frame_rate;
    return glm::distance(Vec2(ball->at(then)), Vec2(man->at(then)));
  };
  return std::max(0.0, 1 - gap(0) / (2 * reach)) * std::clamp((gap(0.3) - gap(0)) / reach, 0.0, 1.0);
}

/// The shift, in frames, that scores best. Of two that score alike, the smaller.
double best_shift(const Tracking& match, double seconds, const auto& score) {
  const auto most = static_cast<long>(match.frames_in(seconds));
  std::pair<double, double> best{0, 0};
  for (long shift = -most; shift <= most; ++shift) {
    const double doubt = 0.2 * static_cast<double>(std::abs(shift)) / static_cast<double>(most);
    if (const double merit = score(shift) * (1 - doubt); merit > best.first) best = {merit, shift};
  }
  return best.second;
}

struct Timed {
  Event event;
  double frame = 0;
};

void align_period(std::vector<Timed>& events, const Tracking& match) {
  const auto strike = [&](const Timed& timed, double shift) {
    return timed.event.kick ? strike_at(match, *timed.event.player, timed.frame + shift) : 0;
  };
  const double shared = best_shift(match, clock_error, [&](double shift) {
    double sum = 0;
    for (const Timed& timed : events) sum += strike(timed, shift);
    return sum;
  });
  for (Timed& timed : events)
    timed.frame +=
        shared + best_shift(match, typing_error, [&](double own) { return strike(timed, shared + own); });
}

/// A match clock runs on from one period to the next, unless its times show otherwise.
double clock_at_start(int period, std::vector<Timed> events, double frame_rate) {
  constexpr std::array minutes{0, 45, 90, 105};
  const double usual = period >= 1 && period <= 4 ? minutes[period - 1] * 60 * frame_rate : 0;
  std::ranges::sort(events, {}, &Timed::frame);
  return events[events.size() / 2].frame >= usual ? usual : 0;
}

std::optional<std::size_t> player_in(const RawEvent& event, const RawMatch& raw) {
  const auto side_of = [](const RawPlayer& player) {
    return std::string(player.team == 0 ? "home" : "away");
  };
  std::vector<std::size_t> found;
  const auto look = [&](const auto& name_of) {
    if (!found.empty() || event.player.empty()) return;
    for (std::size_t index = 0; index < raw.players.size(); ++index) {
      if (same_ignoring_case(name_of(raw.players[index]), event.player)) found.push_back(index);
    }
  };
  look([](const RawPlayer& player) { return player.id; });
  look([](const RawPlayer& player) { return player.name; });
  look([&](const RawPlayer& player) { return side_of(player) + "_" + player.number; });
  look([](const RawPlayer& player) { return player.number; });
  if (found.size() < 2) return found.empty() ? std::nullopt : std::optional(found[0]);
  std::erase_if(found, [&](std::size_t index) {
    const RawPlayer& player = raw.players[index];
    return !same_ignoring_case(event.team, side_of(player)) &&
           !same_ignoring_case(event.team, raw.teams[player.team]);
  });
  if (found.size() == 1) return found[0];
  throw Refusal(
      formatted("{}: its events name player {}, and there is more than one; give them a column 'team', "
                "with home or away",
                raw.file.string(), in_quotes(event.player)));
}

}  // namespace

void add_events(const RawMatch& raw, const Timeline& timeline, Tracking& match) {
  std::vector<Event>& placed = match.events;
  const auto place = [&](Event event, Moment moment) {
    const auto entry = timeline.lower_bound(moment);
    if (entry == timeline.end() || entry->first.period != moment.period ||
        1.0 * entry->first.frame - moment.frame > match.frame_rate)
      return false;
    event.frame = entry->second;
    placed.push_back(std::move(event));
    return true;
  };
  std::map<int, Moment> starts;
  for (const auto& [moment, frame] : timeline) starts.try_emplace(moment.period, moment);

  std::map<int, std::vector<Timed>> by_clock;
  std::set<std::string> strangers;
  for (const RawEvent& given : raw.events) {
    Event event{.name = lower_case(given.name), .player = player_in(given, raw)};
    if (!event.player && !given.player.empty()) strangers.insert(given.player);
    event.kick = event.player && is_kick(event.name);
    if (given.frame) {
      for (const auto& [period, start] : starts) {
        if (given.period.value_or(period) == period && place(event, {period, *given.frame})) break;
      }
    } else if (given.period || starts.size() == 1) {
      by_clock[given.period.value_or(starts.begin()->first)].push_back(
          {event, std::round(given.seconds * match.frame_rate)});
    } else {
      throw Refusal(raw.file.string() + ": it has several periods, so its events need a column 'period'");
    }
  }
  for (auto& [period, timed] : by_clock) {
    if (!starts.contains(period)) continue;
    const auto first = static_cast<double>(timeline.at(starts[period]));
    const double clock = clock_at_start(period, timed, match.frame_rate);
    for (Timed& each : timed) each.frame += first - clock;
    align_period(timed, match);
    for (const Timed& each : timed) {
      const double frame = std::clamp(starts[period].frame + each.frame - first, -2e9, 2e9);
      place(each.event, {period, static_cast<int>(frame)});
    }
  }
  std::ranges::stable_sort(placed, {}, &Event::frame);
  if (placed.size() < raw.events.size())
    match.notes.push_back("left out " + counted(raw.events.size() - placed.size(), "event") +
                          " outside the tracking");
  if (!strangers.empty())
    match.notes.push_back("its events name players who are not tracked: " +
                          listed({strangers.begin(), strangers.end()}, 4));
}

}  // namespace understudy::soccer_files
