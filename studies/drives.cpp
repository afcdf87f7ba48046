#include "studies/drives.hpp"

#include <algorithm>
#include <map>

#include "datasets/format.hpp"
#include "datasets/text.hpp"
#include "sim/agent_driver.hpp"
#include "sim/arena.hpp"
#include "sim/editing/editor.hpp"
#include "sim/football/defences.hpp"
#include "sim/football/generate.hpp"
#include "sim/football/tracked.hpp"
#include "sim/play/stage.hpp"
#include "sim/play/wording.hpp"
#include "sim/play/written.hpp"
#include "sim/policy_for.hpp"
#include "sim/rules/learned.hpp"

namespace understudy {
namespace {

// In yards from the back of the offence's own end zone.
constexpr double own_goal = 10;
constexpr double own_25 = 35;

const std::map<std::string, double>& run_shares() {
  static const std::map<std::string, double> by_script{{"balanced", 0.4}, {"passing", 0}, {"running", 1}};
  return by_script;
}

std::vector<std::string> scripts_for(int team) {
  if (team == 1) return football::coverages();
  std::vector<std::string> names;
  for (const auto& [name, share] : run_shares()) names.push_back(name);
  return names;
}

std::set<std::string> seats_of(int team) {
  return team == 0 ? std::set<std::string>{"RB", "TE", "WR"} : std::set<std::string>{"DB", "LB"};
}

std::set<std::string> roles_taught(const Policy& policy, int team) {
  const std::set<std::string> seats = seats_of(team);
  std::set<std::string> roles;
  for (const Episode& episode : policy.teaching().episodes) {
    const auto role = episode.labels.find("role");
    if (role != episode.labels.end() && seats.contains(role->second)) roles.insert(role->second);
  }
  return roles;
}

Unit learned_unit(const Policy& policy, const std::string& name, int team) {
  Unit unit{.script = team == 0 ? "balanced" : "zone",
            .driver = agent_driver(game_named("football"), policy),
            .roles = roles_taught(policy, team)};
  if (!unit.roles.empty()) return unit;
  throw Refusal(formatted("{}: it was taught no {}, so it cannot play {}; the offence is named first", name,
                          one_of(seats_of(team)), team == 0 ? "offence" : "defence"));
}

Play spotted_at(double spot, Play play) {
  for (Assignment& player : play.players) {
    for (WrittenStep& step : player.steps) shift_tracks(step, {spot - play.ball.at.x, 0});
  }
  play.ball.at.x = spot;
  return play;
}

class Down {
 public:
  /// A side's seat, if it is given one, takes the place of its driver.
  Down(const Unit& offence, const Unit& defence, double spot, Random& random,
       const std::array<Cloned<Rule>, 2>& seats = {})
      : units_{&offence, &defence} {
    if (offence.play) {
      play_ = spotted_at(spot, *offence.play);
      if (!defence.play) play_ = football::against_coverage(play_, defence.script);
    } else {
      play_ = football::generate_play(random,
                                      football::Call{defence.script, run_shares().at(offence.script), spot});
    }
    if (defence.play) play_ = football::against_defence_of(play_, *defence.play);
    world_ = varied(stage(play_), random.next(), 0);
    seat_drivers(seats);
  }

  const World& world() const { return world_; }
  Outcome play() { return play_out(game_named("football"), world_, play_.seconds); }

 private:
  /// On a run, receivers keep their blocks and the back his route to the hole.
  void seat_drivers(const std::array<Cloned<Rule>, 2>& seats) {
    const bool run = play_.ball.carriers.size() > 1;
    for (PlayerId id = 0; id < world_.players.size(); ++id) {
      const Player& player = world_.players[id];
      const Unit& unit = *units_.at(player.team);
      if (!unit.roles.contains(player.role)) continue;
      std::vector<RuleStep>& steps = world_.orders[id].steps;
      const bool waits_for_snap = !world_.time_of("snap") && !steps.empty() && steps[0][0]->name() == "wait";
      if (run && player.team == 0) {
        if (player.name != play_.ball.carriers.back()) continue;
      } else {
        steps.resize(waits_for_snap ? 1 : 0);
      }
      const Cloned<Rule>& seat = seats.at(player.team);
      steps.push_back({seat ? seat
                            : Cloned<Rule>(std::make_unique<LearnedRule>(
                                  unit.driver, LearnedRule::Options{.yields = true}))});
    }
  }

  std::array<const Unit*, 2> units_;
  Play play_;
  World world_;
};

std::vector<Outcome> drive(const Unit& offence, const Unit& defence, Random random) {
  constexpr double to_gain = 10;
  std::vector<Outcome> outcomes;
  double spot = own_25;
  double marker = spot + to_gain;
  for (int downs_left = 4; downs_left > 0 && spot > own_goal;) {
    const Outcome& outcome = outcomes.emplace_back(Down(offence, defence, spot, random).play());
    if (outcome.scored || outcome.result == "interception") break;
    spot += outcome.gained;
    downs_left = spot >= marker ? 4 : downs_left - 1;
    if (spot >= marker) marker = spot + to_gain;
  }
  return outcomes;
}

}  // namespace

Unit unit_named(const std::string& name, int team) {
  const std::vector<std::string> scripts = scripts_for(team);
  if (std::ranges::count(scripts, name) > 0) return {.script = name};
  const std::filesystem::path file = name;
  if (!file.has_extension()) {
    throw Refusal(formatted("football has no {} '{}'; name a play or a policy file, or choose {}",
                            team == 0 ? "offence" : "defence", name, one_of(scripts)));
  }
  if (lower_case(file.extension().string()) != ".json")
    return learned_unit(load_policy_for(game_named("football"), file), name, team);
  Unit unit{.script = scripts.front(), .play = open_play(file)};
  at_place(name, [&] { football::side_of(*unit.play, team); });
  return unit;
}

Drives play_drives(const Unit& offence, const Unit& defence, const MatchOptions& options,
                   const Progress& progress) {
  std::vector<std::vector<Outcome>> played(options.matches);
  const auto play = [&](std::size_t match) {
    played[match] = drive(offence, defence, Random(match_seed(options.seed, match)));
  };
  parallel_for(played.size(), options.threads, play, progress);

  Drives drives;
  std::vector<std::array<int, 2>> scores;
  for (const std::vector<Outcome>& outcomes : played) {
    drives.plays.outcomes.insert(drives.plays.outcomes.end(), outcomes.begin(), outcomes.end());
    const std::size_t winner = outcomes.back().scored ? 0 : 1;
    ++drives.goals.at(winner);
    ++scores.emplace_back().at(winner);
  }
  drives.interval = goal_share_interval(scores);
  return drives;
}

MakeEnvironment downs_against(const Policy& policy, const std::vector<std::string>& pool) {
  constexpr double last_spot = 95;
  constexpr double longest_down = 20;
  if (pool.empty()) throw Refusal("tuning needs an opponent");
  const int team = roles_taught(policy, 1).empty() || std::ranges::count(scripts_for(1), pool[0]) > 0 ? 0 : 1;
  const Unit own = learned_unit(policy, "the policy", team);
  std::vector<Unit> opponents(pool.size());
  std::ranges::transform(pool, opponents.begin(),
                         [&](const std::string& name) { return unit_named(name, 1 - team); });
  const SetUpBout set_up = [=](const Cloned<Rule>& seat, std::uint64_t seed) {
    Random random(lesson_seed(seed, 0));
    const Unit& other = opponents[random.below(opponents.size())];
    std::array<Cloned<Rule>, 2> seats;
    seats.at(team) = seat;
    const double spot = std::round(random.uniform(own_25, last_spot));
    return Bout{Down(team == 0 ? own : other, team == 0 ? other : own, spot, random, seats).world(), team,
                longest_down};
  };
  return [=, &game = game_named("football")] { return arena(game, game.rewards(team), set_up, true); };
}

std::vector<std::string> scripts_against(const Policy& policy) {
  return scripts_for(roles_taught(policy, 1).empty() ? 1 : 0);
}

Play first_down_clip(const Unit& offence, const Unit& defence, const MatchOptions& options) {
  Random random(match_seed(options.seed, 0));
  Down down(offence, defence, own_25, random);
  const World start = down.world();
  Play clip = football::play_of(football::track(start, down.play().seconds + 1));
  // The clip's own referee calls these again.
  std::erase_if(clip.cues,
                [](const Play::Cue& cue) { return cue.event == "whistle" || cue.event == "sack"; });
  return clip;
}

}  // namespace understudy
