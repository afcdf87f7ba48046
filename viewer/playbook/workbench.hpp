#pragma once

#include <set>

#include "engine/play/written.hpp"
#include "playbook/editing/instruct.hpp"
#include "playbook/editing/pointing.hpp"
#include "viewer/playbook/edit_queue.hpp"
#include "viewer/widgets/timeline.hpp"

namespace understudy::viewer {

/// What the parts of the play editor share.
struct Workbench {
  enum class Tab : std::uint8_t { line_up, player, play, team, results };

  /// The player whom a click adds.
  struct Recruit {
    int team = 0;
    std::string role;

    bool operator==(const Recruit&) const = default;
  };

  Workbench(Editor editor, Autosave autosave, std::filesystem::path folder)
      : edits(std::move(editor), std::move(autosave)), playbook(std::move(folder)) {}

  const Rehearsal& rehearsal() const { return edits.editor().rehearsal(); }
  const Play& play() const { return rehearsal().play(); }
  const Rehearsal& shown() const { return preview ? *preview : rehearsal(); }
  std::size_t tick() const { return rehearsal().tick_at(timeline.time); }
  Slot slot(PlayerId player) const { return {player, order, tick()}; }

  /// How the rule in hand is pointed. Nothing if it needs only a player, or if no rule is in hand.
  std::optional<Parameter::Kind> pointing() const {
    const Parameter* parameter = rule != nullptr ? pointed_parameter(*rule) : nullptr;
    return parameter != nullptr ? std::optional(parameter->kind) : std::nullopt;
  }
  bool casting() const { return pointing() == Parameter::Kind::file; }

  /// A board's steps time themselves by each other, so none can be changed from the middle on.
  bool plans_only() const { return roster_of(play()).has_board(); }
  /// Whether the mouse selects and drags, having nothing in hand.
  bool selecting() const { return rule == nullptr && !recruit && marker.empty(); }

  /// With neither, the mouse selects and drags.
  void take_up(const RuleType* new_rule, std::optional<Recruit> new_recruit = {}) {
    rule = new_rule;
    recruit = std::move(new_recruit);
    marker.clear();
    mark.reset();
    preview.reset();
    timeline.playing = false;
    if (recruit || plans_only()) timeline.time = 0;
    if (casting() && selected) cast = {*std::exchange(selected, std::nullopt)};
    if (rule != nullptr) selected = likely_player(rehearsal(), tick(), *rule, selected);
  }

  /// Gives a player the rule in hand. `change` is told where it goes; the next rule goes after it.
  void give(PlayerId player, std::function<Play(const Rehearsal&, const Slot&, const RuleType&)> change) {
    select(player);
    edits.apply(play().players[player].name + "'s " + rule->name,
                [change = std::move(change), slot = slot(player), type = rule](const Rehearsal& now) mutable {
                  slot.tick = std::min(slot.tick, now.last_tick());
                  return change(now, slot, *type);
                });
    order = Slot::Order::then;
  }

  void select(std::optional<PlayerId> player) {
    selected = player;
    mark.reset();
    // While he lines players up or reads the results, the panel stays where it is.
    if (player && !recruit && tab != Tab::results && tab != Tab::team) tab = Tab::player;
  }

  EditQueue edits;
  std::filesystem::path playbook;
  Timeline timeline;
  Tab tab = Tab::play;

  const RuleType* rule = nullptr;
  std::optional<Recruit> recruit;
  std::string marker;               ///< The kind of mark that a click puts down.
  std::optional<std::size_t> mark;  ///< The selected one.
  Slot::Order order = Slot::Order::then;
  std::optional<PlayerId> selected;
  std::set<PlayerId> cast;  ///< Those who are to get a policy.

  std::set<std::string, std::less<>> hidden;  ///< Rule types.
  bool only_selected = false;
  std::optional<int> only_team;

  /// Shown in the play's place: a correction on offer, or one of many runs. It has the play's players.
  std::optional<Rehearsal> preview;
  std::string previewing;
};

}  // namespace understudy::viewer
