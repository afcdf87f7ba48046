#include "studies/match.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <glm/common.hpp>

#include "common/refusal.hpp"
#include "core/thread.hpp"
#include "engine/engine.hpp"
#include "sdk/agent.hpp"

namespace understudy {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_matches = 100'000;
constexpr double longest_match = 24 * 60;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Times a rule on a sample of the ticks: a scripted one costs less than reading the clock.
class Timed final : public CopyableRule<Timed> {
 public:
  Timed(Cloned<Rule> rule, Performance& performance) : rule_(std::move(rule)), performance_(&performance) {}

  std::string_view name() const override { return rule_->name(); }
  void start(const Turn& turn) override { rule_->start(turn); }
  bool finished(const Turn& turn) const override { return rule_->finished(turn); }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr int stride = 13;  // A prime, so as not to keep step with a game's decisions.
    if (turn.world.tick % stride != stride - 1) return rule_->steer(turn, intent);
    const Clock::time_point start = Clock::now();
    rule_->steer(turn, intent);
    performance_->cpu_seconds += stride * seconds_since(start);
  }

 private:
  Cloned<Rule> rule_;
  Performance* performance_;
};

/// Adds up a driver's quality, and has it follow a difficulty if there is one.
class Rated final : public Driver {
 public:
  Rated(Cloned<Driver> driver, Performance& performance, const float* difficulty)
      : driver_(std::move(driver)), performance_(&performance), difficulty_(difficulty) {}

  const Schema& schema() const override { return driver_->schema(); }
  void reset(std::uint64_t seed) override { driver_->reset(seed); }
  std::unique_ptr<Driver> clone() const override { return std::make_unique<Rated>(*this); }

  const Decision& decide(const Situation& situation) override {
    if (difficulty_ != nullptr) must(driver_->set_difficulty(*difficulty_));
    const Decision& decision = driver_->decide(situation);
    performance_->quality.add(decision.quality);
    return decision;
  }

 private:
  Cloned<Driver> driver_;
  Performance* performance_;
  const float* difficulty_;
};

Team measured_team(const TeamGame& game, const Side& side, const Team& plain, Performance& performance,
                   const float& difficulty) {
  Team team = side.driver
                  ? game.driven_team(Rated(side.driver, performance, side.adaptive ? &difficulty : nullptr),
                                     side.seat)
                  : plain;
  for (Cloned<Rule>& rule : team) rule = std::make_unique<Timed>(std::move(rule), performance);
  return team;
}

void play_out(const TeamGame& game, World& world, double minutes, MatchResult& result,
              std::array<float, 2>& difficulty_at_end) {
  const Clock::time_point start = Clock::now();
  const double cpu_start = thread_seconds();
  const long ticks = std::lround(minutes * 60 / game.tick_seconds());
  while (world.tick < ticks) {
    step(game, world);
    for (const int end : {0, 1})
      difficulty_at_end[end] = adaptive_difficulty(static_cast<float>(game.lead(world, end)));
  }
  // Rules were timed by the wall clock, which also runs while the thread waits for a core.
  const double running = std::min((thread_seconds() - cpu_start) / seconds_since(start), 1.0);
  for (Performance& performance : result) performance.cpu_seconds *= running;
}

double share_of(double first, double second) {
  return first + second > 0 ? first / (first + second) : 0.5;
}

/// Wilson's interval, which takes each goal as independent.
std::array<double, 2> wilson_interval(double first, double second) {
  constexpr double z = 1.96;
  const double goals = first + second;
  if (goals == 0) return {0, 1};
  const double middle = (first + z * z / 2) / (goals + z * z);
  const double reach = z * std::sqrt(first * second / goals + z * z / 4) / (goals + z * z);
  return {first > 0 ? middle - reach : 0, second > 0 ? middle + reach : 1};
}

}  // namespace

Performance& Performance::operator+=(const Performance& more) {
  statistics += more.statistics;
  cpu_seconds += more.cpu_seconds;
  quality += more.quality;
  return *this;
}

Team team_for(const TeamGame& game, const Side& side) {
  if (!side.driver) return game.scripted_team(side.name);
  return at_place(side.name, [&] { return game.driven_team(*side.driver, side.seat); });
}

Series play_matches(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options,
                    const Progress& progress) {
  if (options.matches == 0 || options.matches > most_matches) throw Refusal("play from 1 to 100000 matches");
  if (!(options.minutes > 0 && options.minutes <= longest_match)) {
    throw Refusal("a match lasts more than 0 and at most 1440 minutes");
  }
  const std::array plain{team_for(game, a), team_for(game, b)};
  std::vector<MatchResult> matches(options.matches);
  const auto play = [&](std::size_t match) {
    MatchResult result;
    const int end_of_a = static_cast<int>(match % 2);
    std::array<float, 2> difficulty_at_end{};
    const std::array teams{measured_team(game, a, plain[0], result[0], difficulty_at_end[end_of_a]),
                           measured_team(game, b, plain[1], result[1], difficulty_at_end[1 - end_of_a])};
    World world = game.line_up(teams[end_of_a], teams[1 - end_of_a], match_seed(options.seed, match));
    play_out(game, world, options.minutes, result, difficulty_at_end);
    result[0].statistics = game.statistics(world, end_of_a);
    result[1].statistics = game.statistics(world, 1 - end_of_a);
    matches[match] = std::move(result);
  };
  parallel_for(options.matches, options.threads, play, progress);

  MatchResult total;
  std::vector<std::array<int, 2>> scores;
  for (const MatchResult& result : matches) {
    total[0] += result[0];
    total[1] += result[1];
    scores.push_back({result[0].statistics.goals, result[1].statistics.goals});
  }
  return {Scoreline::of(std::move(scores)), std::move(matches), std::move(total)};
}

std::array<double, 2> bootstrap_interval(const std::function<double()>& resample) {
  constexpr std::size_t resamples = 2000;
  constexpr std::size_t tail = resamples / 40;
  std::vector<double> drawn(resamples);
  std::ranges::generate(drawn, resample);
  std::ranges::sort(drawn);
  return {drawn[tail], drawn[resamples - 1 - tail]};
}

Scoreline Scoreline::of(std::vector<std::array<int, 2>> scores) {
  Random random;
  const auto [low, high] = bootstrap_interval([&] {
    std::array<double, 2> goals{};
    for (std::size_t drawn = 0; drawn < scores.size(); ++drawn) {
      const auto [first, second] = scores[random.below(scores.size())];
      goals = {goals[0] + first, goals[1] + second};
    }
    return share_of(goals[0], goals[1]);
  });
  std::array<int, 2> goals{};
  for (const auto [first, second] : scores) goals = {goals[0] + first, goals[1] + second};
  // Resampling matches claims certainty from one match or a whitewash, so it may only widen Wilson's
  // interval.
  const std::array wilson = wilson_interval(goals[0], goals[1]);
  return {std::move(scores),
          goals,
          share_of(goals[0], goals[1]),
          {std::min(wilson[0], low), std::max(wilson[1], high)}};
}

Play first_match_clip(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options) {
  const long ticks_per_frame = std::max(std::lround(1 / usual_frame_rate / game.tick_seconds()), 1L);
  const double frame_rate = 1 / (static_cast<double>(ticks_per_frame) * game.tick_seconds());
  const auto written = [&](auto position) { return glm::round(position / game.unit() * 100.0) / 100.0; };

  World world = game.line_up(team_for(game, a), team_for(game, b), match_seed(options.seed, 0));
  Play play{.game = std::string(game.name()),
            .name = a.name + " v " + b.name,
            .seconds = std::min(options.minutes * 60, Play::most_seconds),
            .ball = {.at = written(Vec2(world.ball.position)), .frame_rate = frame_rate}};
  std::vector<std::vector<Vec2>> paths(world.players.size());
  for (const long last = std::lround(play.seconds / game.tick_seconds());; step(game, world)) {
    if (world.tick % ticks_per_frame == 0) {
      play.ball.track.push_back(written(world.ball.position));
      for (PlayerId id = 0; id < paths.size(); ++id) paths[id].push_back(written(world.players[id].position));
    }
    if (world.tick == last) break;
  }

  for (const Event& event : world.events)
    play.cues.push_back({event.name, std::round(event.time * 1000) / 1000});
  for (PlayerId id = 0; id < paths.size(); ++id) {
    const Player& player = world.players[id];
    const WrittenRule track{"track", {{"positions", paths[id]}, {"frame_rate", frame_rate}}};
    play.players.push_back({.name = player.name,
                            .team = player.team,
                            .role = player.role,
                            .at = paths[id].front() - play.ball.at,
                            .steps = {{track}}});
  }
  return play;
}

}  // namespace understudy
