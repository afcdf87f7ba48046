#pragma once

#include "playbook/editing/board.hpp"
#include "playbook/editing/pointing.hpp"
#include "viewer/playbook/correction.hpp"

namespace understudy::viewer {

/// What the left button does on the field. Points are the world's.
class Gestures {
 public:
  /// On every frame that the button is down. `dragged` is whether it has gone further than a click does.
  void hold(Workbench& bench, Vec2 pressed, Vec2 point, bool dragged);
  void release(Workbench& bench, Correction& correction);
  /// The rest of this press does nothing.
  void cancel();
  bool active() const { return grip_.has_value(); }

  /// The stroke or the drag so far, or what a click at the pointer would take.
  void draw(const Workbench& bench, std::optional<Vec2> pointer, Scene& scene) const;

 private:
  struct Grip {
    std::optional<PlayerId> player;
    std::optional<Corner> corner;
    std::optional<MarkGrip> mark;
    bool ball = false;
    Vec2 offset{};  ///< From the pointer to what it holds.
    Polyline stroke;
    bool dragged = false;
    bool cancelled = false;
  };

  static Grip grip_at(const Workbench& bench, Vec2 point);
  static void drag(Workbench& bench, const Grip& grip);
  static void finish_path(Workbench& bench, const Grip& grip);
  static void finish_kick(Workbench& bench, const Grip& grip);
  static void finish_aim(Workbench& bench, const Grip& grip);

  std::optional<Grip> grip_;
};

/// Gives the rule in hand to the player, aimed at that name.
void aim_at(Workbench& bench, PlayerId player, const std::string& target);
/// Why the rule cannot be given to him now. Empty if it can.
std::string why_not_now(const Workbench& bench, PlayerId player, const RuleType& type);
/// What the mouse would do now, for a coach who has not done it before.
std::string hint_for(const Workbench& bench);

}  // namespace understudy::viewer
