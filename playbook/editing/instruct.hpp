#pragma once

#include "engine/play/rule_type.hpp"
#include "playbook/editing/rehearsal.hpp"

// Giving a player a rule, before the play (Sketch to Plan) or in the middle of it (Sketch to Modify).
namespace understudy {

/// Whom a new rule is for, and where it goes among those that he has.
struct Slot {
  enum class Order : std::uint8_t {
    then,  ///< After his last step. A rule that adjusts others, such as leverage, runs alongside it.
    with,  ///< Alongside his last step.
    first,
    instead,  ///< Of all his rules.
  };

  PlayerId player = 0;
  Order order = Order::then;
  /// After 0, his past becomes a track and the rule takes over from here, or joins the step that he is on.
  std::size_t tick = 0;
};

/// Those that a coach can give in this game, in the order of a menu. Tracks come only from tracking and from
/// the past.
std::vector<const RuleType*> rules_on_offer(const Play& play);

/// The rule as it starts out, before it is pointed at anything.
WrittenRule new_rule(const RuleType& type);
/// The parameter that a coach sets by pointing or picking: a target, a path or a file. Null if there is none.
const Parameter* pointed_parameter(const RuleType& type);

/// Why the grammar does not let this rule go there. Empty if it does.
std::string why_not(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type);
/// Why the rule cannot be aimed at that name. Empty if it can.
std::string why_not_at(const Play& play, PlayerId player, const RuleType& type, const std::string& target);
/// Whatever a target may name: players, and things such as the ball.
std::vector<std::string> targets_for(const Play& play, PlayerId player, const RuleType& type);

/// Where he would stand as the rule begins.
Vec2 origin_of(const Rehearsal& rehearsal, const Slot& slot);

/// Refuses what `why_not` gives a reason for. A rule with a path takes it from a freehand `stroke`.
Play with_rule(const Rehearsal& rehearsal, const Slot& slot, WrittenRule rule, const Polyline& stroke = {});
/// The same for a rule with a target. If he has one that takes further targets, as a passer's reads do, the
/// name joins those.
Play with_target(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type,
                 const std::string& target);
/// Whether `with_target` would add to a rule that he has.
bool takes_another_target(const Play& play, const Slot& slot, const RuleType& type);
/// Rules that only adjusted it go too.
Play without_rule(Play play, PlayerId player, std::size_t step, std::size_t rule);

/// Each of them plays by the policy in place of his rules, after any waiting that he starts with. His last
/// rule, if it can, becomes the fallback, and a passer keeps his throw.
Play with_policy(Play play, std::span<const PlayerId> players, const std::filesystem::path& policy);
/// The same from a tick on.
Play with_policy(const Rehearsal& rehearsal, std::size_t tick, std::span<const PlayerId> players,
                 const std::filesystem::path& policy);

/// A rule of each type that could stand in for his policy, aimed at the nearest opponent.
std::vector<WrittenRule> fallbacks_for(const Play& play, PlayerId player);

/// He becomes the last to be handed the ball, or is no longer one who is.
Play with_handoff(const Rehearsal& rehearsal, PlayerId player, bool takes_it);

}  // namespace understudy
