// Which way each period is played.
#include <algorithm>

#include "datasets/soccer/raw_match.hpp"

namespace understudy::soccer_files {
namespace {

/// How far along the pitch some players stand, on average.
struct Depth {
  double sum = 0;
  double count = 0;

  void add(double x) { sum += x, ++count; }
  double mean() const { return sum / std::max(count, 1.0); }
};

struct Stands {
  std::array<Depth, 2> teams;
  std::map<std::size_t, Depth> players;
};

std::map<int, Stands> stands_by_period(const RawMatch& raw) {
  std::map<int, Stands> periods;
  for (std::size_t at = 0; at < raw.players.size(); ++at) {
    for (const RawTrail::Sighting& seen : raw.players[at].trail.sightings) {
      Stands& stands = periods[seen.moment.period];
      stands.teams.at(raw.players[at].team).add(seen.position.x);
      stands.players[at].add(seen.position.x);
    }
  }
  return periods;
}

/// Where a lone team's keeper stands: the one who is called so, or who stays by a goal and far from the rest.
std::optional<double> keeper_in(const Stands& stands, const RawMatch& raw) {
  std::optional<double> found;
  for (const auto& [at, depth] : stands.players) {
    const double x = depth.mean();
    const std::string role = role_named(raw.players[at].position);
    if (role == "GK") return x;
    const double apart = std::abs(x - stands.teams.at(raw.players[at].team).mean());
    if (role.empty() && std::abs(x) > raw.pitch.x / 2 - 15 && apart > 20) found = x;
  }
  return found;
}

/// How far along the pitch each line of a lone team stands from the line behind it, by the roles that are
/// given. Nothing unless they show that clearly.
std::optional<double> step_between_lines(const Stands& stands, const RawMatch& raw) {
  constexpr double least_step = 3;
  std::map<std::string, Depth> by_role;
  for (const auto& [at, depth] : stands.players) {
    Depth& line = by_role[role_named(raw.players[at].position)];
    line = {line.sum + depth.sum, line.count + depth.count};
  }
  std::vector<double> lines;
  for (const char* role : {"DF", "MF", "FW"}) {
    if (by_role.contains(role)) lines.push_back(by_role[role].mean());
  }
  if (lines.size() < 2) return {};
  const double step = (lines.back() - lines.front()) / static_cast<double>(lines.size() - 1);
  return std::abs(step) >= least_step ? std::optional(step) : std::nullopt;
}

/// Whether those who stood at the back of a lone team in one period stand at the front in another.
bool stand_reversed(const Stands& now, const Stands& before, int team) {
  double likeness = 0;
  for (const auto& [at, depth] : now.players) {
    if (const auto earlier = before.players.find(at); earlier != before.players.end())
      likeness += (depth.mean() - now.teams.at(team).mean()) *
                  (earlier->second.mean() - before.teams.at(team).mean());
  }
  return likeness < 0;
}

std::map<int, bool> leftward_periods(RawMatch& raw) {
  const std::map<int, Stands> periods = stands_by_period(raw);
  const int team = raw.players.front().team;
  const bool alone = std::ranges::count(raw.players, team, &RawPlayer::team) == std::ssize(raw.players);
  const auto& [first, opening] = *periods.begin();
  std::map<int, bool> leftward;
  for (const auto& [period, stands] : periods) {
    if (period == first && raw.starts_leftward) {
      leftward[period] = *raw.starts_leftward;
    } else if (!alone) {
      // Whichever way play goes, a team stands nearer its own goal than the other team does.
      leftward[period] = stands.teams[0].mean() > stands.teams[1].mean();
    } else if (const std::optional<double> keeper = keeper_in(stands, raw)) {
      leftward[period] = (*keeper > 0) == (team == 0);
    } else if (const std::optional<double> step = step_between_lines(stands, raw)) {
      leftward[period] = (*step < 0) == (team == 0);
    } else if (period != first) {
      leftward[period] = leftward[first] != stand_reversed(stands, opening, team);
    } else {
      raw.notes.emplace_back(
          R"(one team is tracked, and no keeper or roles show the direction of play. The home team is taken )"
          R"(to start by attacking to the right; if not, add "attacks": "left" to metadata.json)");
    }
  }
  return leftward;
}

}  // namespace

void turn_to_one_direction(RawMatch& raw) {
  std::map<int, bool> leftward = leftward_periods(raw);
  const auto turn = [&](RawTrail& trail) {
    for (RawTrail::Sighting& seen : trail.sightings) {
      if (leftward[seen.moment.period]) seen.position *= glm::vec3(-1, -1, 1);
    }
  };
  turn(raw.ball);
  for (RawPlayer& player : raw.players) turn(player.trail);
}

}  // namespace understudy::soccer_files
