#pragma once

#include "viewer/policy/hands.hpp"
#include "viewer/policy/lesson_panel.hpp"
#include "viewer/policy/why_view.hpp"

namespace understudy::viewer {

/// The field on which a person and his understudy take turns.
class PlayView {
 public:
  PlayView(const Game& game, Notebook& notebook);

  /// Draws the buttons, and plays on by the time since the last frame.
  void run(Desk& desk);
  void draw(Desk& desk);
  Scene picture() const;

  void pause() { paused_ = true; }
  /// Plays on, with the understudy driving.
  void watch();
  void start_drill(Drill drill);
  bool teaching() const { return !paused_ && practice_.driving() != Practice::Driving::understudy; }
  std::string status() const;
  /// Empty where none is kept.
  std::string score() const;
  Practice& practice() { return practice_; }
  const Practice& practice() const { return practice_; }

 private:
  void draw_toolbar(const Hands& hands);
  void advance(Desk& desk, const Input& input);
  void draw_banner() const;
  void draw_side(Desk& desk);

  Notebook& notebook_;
  Practice practice_;
  LessonPanel lesson_;
  WhyView why_;
  Canvas field_;
  Hands last_hands_;
  Pacer pacer_;
  bool paused_ = true;
  bool slow_ = false;
  bool explaining_ = false;
  std::optional<bool> to_explain_;  ///< Brings one of the side's tabs forward.
};

}  // namespace understudy::viewer
