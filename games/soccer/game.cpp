#include "games/soccer/game.hpp"

#include "common/refusal.hpp"
#include "games/soccer/script.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

Team team_with(const Style& keeper_style, const Cloned<Rule>& field_player) {
  Team team(team_size, field_player);
  team[keeper] = script(Keeper(keeper_style));
  return team;
}

Team styled_team(const Style& style) {
  return team_with(style, script(FieldPlayer(style)));
}

const bool registered = register_game(std::make_unique<Soccer>());

}  // namespace

Team Soccer::scripted_team(const std::string& name) const {
  if (const NamedStyle* found = find_named(styles(), name)) return styled_team(found->style);
  if (name == keyboard_teacher) return seated_team(script(Keyboard()), Seat::nearest_to_ball);
  if (name == "chasers") return team_with({}, script(Chaser()));
  if (lower_case(name).ends_with(".toml") || std::filesystem::is_regular_file(name))
    return styled_team(load_style(name));
  throw Refusal("soccer has no team " + in_quotes(name) + "; choose from " + listed(scripted_teams()) +
                ", or name a file");
}

std::vector<std::string> scripted_teams() {
  std::vector<std::string> names = names_of(styles());
  names.emplace_back(keyboard_teacher);
  names.emplace_back("chasers");
  return names;
}

std::optional<long> Soccer::spell_of(const World& world, PlayerId player, Seat seat) const {
  const Referee& referee = referee_of(world);
  const bool seated = seat == Seat::field_players
                          ? shirt_of(player) != keeper
                          : !referee.stopped && referee.nearest_seat[team_of(player)] == shirt_of(player);
  return seated ? std::optional(referee.period_began) : std::nullopt;
}

}  // namespace understudy::soccer
