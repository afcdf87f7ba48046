#include <nanobind/stl/array.h>
#include <nanobind/stl/variant.h>

#include "bindings/python/native/values.hpp"
#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/tryout.hpp"
#include "studies/cloning.hpp"

namespace understudy::python {
namespace {

using Contender = std::variant<std::string, Policy>;

void check_minutes(double minutes) {
  if (!(minutes >= 0.01 && minutes <= 1440)) throw Refusal("minutes must be from 0.01 to 1440");
}

Series match(const Contender& a, const Contender& b, std::string_view name, std::size_t matches,
             std::uint64_t seed, double minutes, float difficulty) {
  check_minutes(minutes);
  if (matches < 1 || matches > 100'000) throw Refusal("matches must be from 1 to 100000");
  const TeamGame& game = team_game_named(name);
  const auto side = [&](const Contender& contender) {
    const auto* policy = std::get_if<Policy>(&contender);
    return policy != nullptr ? side_of(game, *policy) : Side{std::get<std::string>(contender)};
  };
  Side first = side(a);
  if (difficulty != 0)
    must(first.driver ? first.driver->set_difficulty(difficulty) : Error{"only a policy has a difficulty"});
  return play_matches(game, first, side(b), {matches, seed, minutes});
}

}  // namespace

void bind_games(nb::module_& module) {
  nb::class_<Series>(module, "Series", "Matches between two sides. Pairs are side A's, then side B's.")
      .def_ro("goal_share", &Series::goal_share)
      .def_ro("interval", &Series::interval, "95%, for the goal share.")
      .def_ro("goals", &Series::goals)
      .def_ro("scores", &Series::scores)
      .def_prop_ro("statistics", [](const Series& series) {
        std::map<std::string, std::pair<double, double>> means;
        for (const Measure& measure : series.total[0].statistics.measures)
          means[measure.name] = {measure.value(), series.total[1].statistics[measure.name]};
        return means;
      });
  module.def(
      "match", &match, "a"_a, "b"_a, "game"_a = default_game().info.name, "matches"_a = 200, "seed"_a = 1,
      "minutes"_a = 5.0, "difficulty"_a = 0.0, Unhurried(),
      "Plays two sides, each a policy or a scripted team's name, on every core. The difficulty is side A's.");
  module.def(
      "record",
      [](std::string_view game, const std::string& teacher, double minutes, std::uint64_t seed) {
        check_minutes(minutes);
        return record_lesson(game_named(game), {teacher, minutes, seed});
      },
      "game"_a, "teacher"_a, "minutes"_a = 10.0, "seed"_a = 1, Unhurried(),
      "Records one of a game's scripted teachers.");

  nb::class_<Game>(module, "Game")
      .def_static("named", &game_named, "name"_a, nb::rv_policy::reference)
      .def_static("all", &games, nb::rv_policy::reference)
      .def_prop_ro("name", &Game::name)
      .def_prop_ro("schema", &Game::schema)
      .def_prop_ro("teachers", &Game::teachers)
      .def_prop_ro("sides", [](const Game& game) { return game.controls().sides(); })
      .def_prop_ro("field_size", [](const Game& game) {
        const Vec2 size = game.artist().field(screen_palette).bounds.size();
        return std::pair(size.x, size.y);
      });

  nb::class_<Tryout>(module, "Tryout", "One player, driven a decision at a time among scripted ones.")
      .def(nb::init<const Game&, const std::string&, int, std::uint64_t>(), "game"_a, "scripts"_a, "team"_a,
           "seed"_a)
      .def_prop_ro("over", &Tryout::over)
      .def_prop_ro("situation",
                   [](const Tryout& tryout) {
                     const Situation situation = tryout.situation();
                     return situation_dict(situation.schema(), situation.values());
                   })
      .def(
          "step",
          [](Tryout& tryout, const Named& actuators) {
            Action action(tryout.situation().schema());
            fill(action, actuators);
            return tryout.step(action);
          },
          "action"_a, "Returns what his side gained: goals, or yards at the whistle.");
}

}  // namespace understudy::python
