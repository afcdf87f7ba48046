#include "cli/sides.hpp"

#include "common/refusal.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {

void Fixture::add_options(Command& command) {
  command.defaulted("--game", game, "The game to play");
  command.number("--matches", options.matches, 1, 100'000,
                 "Matches for a pair of sides; 20 in your own game");
  command.number("--minutes", options.minutes, 0.01, 1440.0, "Game time for each match");
  command.defaulted("--seed", options.seed, "The same seed gives the same matches");
  command.number("--threads", options.threads, 0, 1024, "Threads to use; 0 is every core");
  command.choice(
      "--seat", seat, {"all", "nearest"},
      "A policy drives all field players, or the nearest to the ball; by default, as its teacher did");
  command.json(json);
}

std::vector<Side> Fixture::load_sides() const {
  const TeamGame& played = team_game_named(game);
  std::vector<Side> loaded;
  for (const std::string& name : sides) {
    loaded.push_back(side_named(played, name));
    if (!seat.empty()) loaded.back().seat = seat == "nearest" ? Seat::nearest_to_ball : Seat::field_players;
  }
  for (const std::size_t side : {0, 1}) {
    if (difficulties[side].empty()) continue;
    loaded[side].adaptive = difficulties[side] == adaptive;
    turn_dial(side, loaded[side].driver);
  }
  return loaded;
}

void Fixture::add_difficulties(Command& command) {
  const CLI::Validator dial(
      [](const std::string& text) {
        const bool valid = text == adaptive || std::abs(parse_number(text).value_or(2)) <= 1;
        return valid ? "" : "give a number from -1 to 1, or 'adaptive'";
      },
      "");
  command
      .option("--difficulty", difficulties[0],
              "For a policy as side A: from -1 to 1, or 'adaptive' to keep each match close")
      ->check(dial);
  command.option("--difficulty-b", difficulties[1], "Likewise for side B")->check(dial);
}

void Fixture::turn_dial(std::size_t side, Cloned<Driver>& driver) const {
  if (difficulties[side].empty()) return;
  if (!driver) throw Refusal(sides[side] + ": only a policy has a difficulty");
  // An adaptive side begins anywhere.
  const auto difficulty = static_cast<float>(parse_number(difficulties[side]).value_or(1));
  at_place(sides[side], [&] { must(driver->set_difficulty(difficulty)); });
}

}  // namespace understudy::cli
