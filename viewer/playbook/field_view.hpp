#pragma once

#include "viewer/playbook/gestures.hpp"
#include "viewer/widgets/canvas.hpp"

namespace understudy::viewer {

/// The play in playbook notation above its timeline, to point at and draw on.
class FieldView {
 public:
  void draw(Workbench& bench, Correction& correction);

  Gestures gestures;

 private:
  Canvas canvas_{Canvas::Mouse::points};
  Box area_;
};

/// Such as "Completion to X, +12.5 yd".
std::string outcome_text(const Play& play, const Outcome& outcome);

}  // namespace understudy::viewer
