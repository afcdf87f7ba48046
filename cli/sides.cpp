#include "cli/sides.hpp"

#include "common/refusal.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {

void Fixture::add_options(CLI::App& command) {
  command.add_option("--game", game, "The game to play")->capture_default_str();
  command.add_option("--matches", options.matches, "Matches for a pair of sides")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_option("--minutes", options.minutes, "Game time for each match")
      ->check(CLI::Range(0.01, 1440.0))
      ->capture_default_str();
  command.add_option("--seed", options.seed, "The same seed gives the same matches")->capture_default_str();
  command.add_option("--threads", options.threads, "Threads to use; 0 is every core")
      ->check(CLI::Range(0, 1024));
  command
      .add_option(
          "--seat", seat,
          "A policy drives all field players, or the nearest to the ball; by default, as its teacher did")
      ->check(CLI::IsMember({"all", "nearest"}));
  command.add_flag("--json", json, "Print one JSON document");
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

void Fixture::add_difficulties(CLI::App& command) {
  const CLI::Validator dial(
      [](const std::string& text) {
        const bool valid = text == adaptive || std::abs(parse_number(text).value_or(2)) <= 1;
        return valid ? "" : "give a number from -1 to 1, or 'adaptive'";
      },
      "");
  command
      .add_option("--difficulty", difficulties[0],
                  "For a tuned policy as side A: from -1 to 1, or 'adaptive' to keep each match close")
      ->check(dial);
  command.add_option("--difficulty-b", difficulties[1], "Likewise for side B")->check(dial);
}

void Fixture::turn_dial(std::size_t side, Cloned<Driver>& driver) const {
  if (difficulties[side].empty()) return;
  if (!driver) throw Refusal(sides[side] + ": only a tuned policy has a difficulty");
  // An adaptive side begins anywhere, but must have a dial.
  const Status turned =
      driver->set_difficulty(static_cast<float>(parse_number(difficulties[side]).value_or(1)));
  if (!turned) throw Refusal(sides[side] + ": " + turned.error().message);
}

}  // namespace understudy::cli
