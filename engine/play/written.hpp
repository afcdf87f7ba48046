#pragma once

#include <functional>

#include <glm/common.hpp>

#include "common/polyline.hpp"
#include "engine/play/grammar.hpp"
#include "engine/play/rule_type.hpp"

// Reading and writing the rules of a play. Editing takes points as the world has them, in metres.
namespace understudy {

inline const Game& game_of(const Play& play) {
  return game_named(play.game);
}
inline const Roster& roster_of(const Play& play) {
  return grammar_of(play).roster;
}

/// To a thousandth, which keeps a play's file short. Adding zero turns -0 into 0.
template <class T>
T rounded(T value) {
  return glm::round(value * 1000.0) / 1000.0 + 0.0;
}

/// What the laws would not allow, such as a twelfth player, in a sentence. Empty if nothing.
std::string foul_in(const Play& play);

/// Where he lines up.
Vec2 place_of(const Play& play, PlayerId player);
std::optional<PlayerId> player_called(const Play& play, std::string_view name);

/// As set, or else its default, in the play's units.
std::optional<double> number_of(const Play& play, const WrittenRule& rule, const Parameter& parameter);
/// Sets a parameter, or takes it out together with any that means nothing without it.
void set(WrittenRule& rule, const std::string& name, std::optional<Setting> value);
/// "yd", "yd/s", "s" and so on.
std::string unit_of(const Play& play, const Parameter& parameter);

/// Whether the play's game has the rule.
bool has_rule(const Play& play, const RuleType& type);

const WrittenRule& leader_of(const WrittenStep& step);
WrittenRule& leader_of(WrittenStep& step);
/// Visits the rules within rules too.
void for_each_rule(WrittenStep& step, const std::function<void(WrittenRule&)>& visit);
void for_each_rule(Play& play, const std::function<void(WrittenRule&)>& visit);
/// Calls `visit` with each of the rule's own settings of that kind.
void for_each_text(WrittenRule& rule, Parameter::Kind kind, const std::function<void(std::string&)>& visit);

/// Tracks name places on the field, so they must be moved with their player. `shift` is in the play's unit.
void shift_tracks(WrittenStep& step, Vec2 shift);
/// The `path` of a rule that begins at the line's first point.
Polyline path_for(const Play& play, std::span<const Vec2> line);

/// Such as "cover X" or "wait 0.5 s".
std::string summary_of(const WrittenRule& rule);

}  // namespace understudy
