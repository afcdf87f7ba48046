#include <algorithm>
#include <map>

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/arena.hpp"
#include "engine/drive_rules.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/learned.hpp"
#include "games/football/defences.hpp"
#include "games/football/generate.hpp"
#include "games/football/parts.hpp"
#include "games/football/tracked.hpp"
#include "playbook/editing/editor.hpp"

namespace understudy::football {
namespace {

// In yards from the back of the offence's own end zone.
constexpr double own_goal = 10;
constexpr double own_25 = 35;

const std::map<std::string, double>& run_shares() {
  static const std::map<std::string, double> by_script{{"balanced", 0.4}, {"passing", 0}, {"running", 1}};
  return by_script;
}

std::vector<std::string> scripted_defences() {
  std::vector<std::string> names = teachers();
  names.insert(names.end(), coverages().begin(), coverages().end());
  return names;
}

std::vector<std::string> scripts_for(int team) {
  if (team == 1) return scripted_defences();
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
    if (const std::string role = label_in(episode.labels, "role"); seats.contains(role)) roles.insert(role);
  }
  return roles;
}

Unit driven_unit(Cloned<Driver> driver, int team) {
  return {.script = team == 0 ? "balanced" : "zone", .driver = std::move(driver), .roles = seats_of(team)};
}

Unit learned_unit(const Policy& policy, const std::string& name, int team) {
  Unit unit = driven_unit(agent_driver(game_named("football"), policy), team);
  unit.roles = roles_taught(policy, team);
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
      if (!defence.play) play_ = against_call(play_, defence.script);
    } else {
      play_ = generate_play(random, Call{defence.script, run_shares().at(offence.script), spot});
    }
    if (defence.play) play_ = against_defence_of(play_, *defence.play);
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
      steps.push_back(
          {seat ? seat
                : Cloned<Rule>(std::make_unique<LearnedRule>(
                      unit.driver, LearnedRule::Options{.yields = needs_instinct(unit.driver->schema())}))});
    }
  }

  std::array<const Unit*, 2> units_;
  Play play_;
  World world_;
};

/// From the offence's own 25, with four downs to gain ten yards and no kicks.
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
  at_place(name, [&] { side_of(*unit.play, team); });
  return unit;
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
  return [=, &game = game_named("football"), schema = policy.schema()] {
    return arena(game, game.rewards(team), set_up, needs_instinct(schema), schema);
  };
}

std::vector<std::string> scripts_against(const Policy& policy) {
  return scripts_for(roles_taught(policy, 1).empty() ? 1 : 0);
}

Play first_down_clip(const Unit& offence, const Unit& defence, Random random) {
  Down down(offence, defence, own_25, random);
  const World start = down.world();
  Play clip = play_of(track(start, down.play().seconds + 1));
  // The clip's own referee calls these again.
  std::erase_if(clip.cues,
                [](const Play::Cue& cue) { return cue.event == "whistle" || cue.event == "sack"; });
  return clip;
}

}  // namespace

const DriveRules& drive_rules() {
  static const DriveRules part{scripts_for,     unit_named,    driven_unit,    drive,
                               first_down_clip, downs_against, scripts_against};
  return part;
}

}  // namespace understudy::football
