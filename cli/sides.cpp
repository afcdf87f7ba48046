#include "cli/sides.hpp"

#include <algorithm>
#include <filesystem>

#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {
namespace {

bool names_a_policy(const TeamGame& game, const std::string& name) {
  if (std::ranges::count(game.teachers(), name) > 0 || lower_case(name).ends_with(".toml")) return false;
  std::error_code unreadable;
  return std::filesystem::path(name).has_extension() || std::filesystem::exists(name, unreadable);
}

}  // namespace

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
    loaded.push_back(names_a_policy(played, name) ? side_of(played, must(Policy::load(name)), name)
                                                  : Side{name});
    if (!seat.empty()) loaded.back().seat = seat == "nearest" ? Seat::nearest_to_ball : Seat::field_players;
  }
  return loaded;
}

}  // namespace understudy::cli
