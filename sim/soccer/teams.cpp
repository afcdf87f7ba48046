#include "sim/soccer/teams.hpp"

#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "sim/soccer/keeper.hpp"
#include "sim/soccer/keyboard.hpp"
#include "sim/soccer/script.hpp"
#include "sim/soccer/state.hpp"

namespace understudy::soccer {
namespace {

/// Hands a player to one rule while he is in the seat, and to another while he is not.
class Seated final : public CopyableRule<Seated> {
 public:
  Seated(Cloned<Rule> rule, Cloned<Rule> otherwise, Seat seat)
      : rule_(std::move(rule)), otherwise_(std::move(otherwise)), seat_(seat) {}

  std::string_view name() const override { return (spell_ ? rule_ : otherwise_)->name(); }

  void steer(const Turn& turn, Intent& intent) override {
    const std::optional<long> spell = spell_of(turn.world, turn.self, seat_);
    Rule& rule = *(spell ? rule_ : otherwise_);
    if (std::exchange(spell_, spell) != spell) rule.start(turn);
    rule.steer(turn, intent);
  }

 private:
  Cloned<Rule> rule_;
  Cloned<Rule> otherwise_;
  Seat seat_;
  std::optional<long> spell_;
};

Team team_with(const Style& keeper_style, const Cloned<Rule>& field_player) {
  Team team(team_size, field_player);
  team[keeper] = script(Keeper(keeper_style));
  return team;
}

}  // namespace

Team styled_team(const Style& style) {
  return team_with(style, script(FieldPlayer(style)));
}

Team seated_team(const Cloned<Rule>& rule, Seat seat) {
  return team_with({}, std::make_unique<Seated>(rule, script(FieldPlayer({})), seat));
}

Team scripted_team(const std::string& name) {
  if (const NamedStyle* found = find_named(styles(), name)) return styled_team(found->style);
  if (name == keyboard_teacher) return seated_team(script(Keyboard()), Seat::nearest_to_ball);
  if (name == "chasers") return team_with({}, script(Chaser()));
  if (lower_case(name).ends_with(".toml")) return styled_team(load_style(name));
  throw Refusal("soccer has no team " + in_quotes(name) + "; choose from " + listed(scripted_teams()) +
                ", or name a file");
}

std::vector<std::string> scripted_teams() {
  std::vector<std::string> names;
  for (const NamedStyle& style : styles()) names.push_back(style.name);
  names.emplace_back(keyboard_teacher);
  names.emplace_back("chasers");
  return names;
}

std::optional<long> spell_of(const World& world, PlayerId player, Seat seat) {
  const Referee& referee = referee_of(world);
  const bool seated = seat == Seat::field_players
                          ? shirt_of(player) != keeper
                          : !referee.stopped && referee.nearest_seat[team_of(player)] == shirt_of(player);
  return seated ? std::optional(referee.period_began) : std::nullopt;
}

}  // namespace understudy::soccer
