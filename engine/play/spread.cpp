#include "engine/play/spread.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/play/stage.hpp"

namespace understudy {

std::map<std::string, std::size_t, std::less<>> Spread::results() const {
  std::map<std::string, std::size_t, std::less<>> counts;
  for (const Outcome& outcome : outcomes) ++counts[outcome.result];
  return counts;
}

std::size_t Spread::count(std::string_view result) const {
  return std::ranges::count(outcomes, result, &Outcome::result);
}

std::size_t Spread::scores() const {
  return std::ranges::count(outcomes, true, &Outcome::scored);
}

double Spread::mean_gain() const {
  double total = 0;
  for (const Outcome& outcome : outcomes) total += outcome.gained;
  return outcomes.empty() ? 0 : total / static_cast<double>(outcomes.size());
}

std::array<double, 2> Spread::interval() const {
  const double mean = mean_gain();
  const auto runs = static_cast<double>(outcomes.size());
  double squares = 0;
  for (const Outcome& outcome : outcomes) squares += std::pow(outcome.gained - mean, 2);
  const double reach = runs > 1 ? 1.96 * std::sqrt(squares / (runs - 1) / runs) : INFINITY;
  return {mean - reach, mean + reach};
}

double Spread::gain_at(double share) const {
  if (outcomes.empty()) return 0;
  std::vector<double> gains(outcomes.size());
  std::ranges::transform(outcomes, gains.begin(), &Outcome::gained);
  std::ranges::sort(gains);
  return gains[std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(gains.size() - 1))];
}

World varied(World world, std::uint64_t seed, std::size_t run) {
  constexpr double step_aside = 0.2;
  constexpr double form = 0.03;
  constexpr double get_off = 0.08;
  Random random(seed, run);
  world.luck = random.next();
  world.random = Random(random.next());
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Player& player = world.players[id];
    const Vec2 shift{0, random.uniform(-step_aside, step_aside)};
    player.top_speed *= 1 + random.uniform(-form, form);
    player.acceleration *= 1 + random.uniform(-get_off, get_off);
    if (world.orders[id].rule_name() == "track") continue;
    player.position += shift;
    player.lineup += shift;
  }
  return world;
}

Outcome play_out(const Game& game, World& world, double seconds) {
  for (; world.time < seconds + overtime; step(game, world)) {
    if (const std::optional<Outcome> outcome = game.outcome(world)) return *outcome;
  }
  return {.result = std::string(Spread::unfinished), .seconds = world.time};
}

Spread spread_of(const Play& play, std::size_t times, std::uint64_t seed, const std::filesystem::path& folder,
                 const Progress& progress) {
  require_between("times", static_cast<double>(times), 1, Spread::most_times);
  LoadedFiles files;
  const World staged = stage(play, seed, folder, &files);
  const Game& game = game_named(play.game);
  if (!game.info.has_outcomes) throw Refusal(formatted("{} plays have no outcome; run it once", play.game));
  if (!play.referee) throw Refusal(R"(the play has no referee, and so no outcome; give it "referee": true)");
  Spread spread{std::vector<Outcome>(times)};
  const auto run = [&](std::size_t number) {
    LoadedFiles shared = files;
    World world = play.placed_by_game() ? stage(play, match_seed(seed, number), folder, &shared)
                                        : varied(staged, seed, number);
    spread.outcomes[number] = play_out(game, world, play.seconds);
  };
  parallel_for(times, 0, run, progress);
  return spread;
}

}  // namespace understudy
