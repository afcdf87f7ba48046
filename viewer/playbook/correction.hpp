#pragma once

#include "engine/scene.hpp"
#include "playbook/editing/correct.hpp"
#include "viewer/playbook/workbench.hpp"

namespace understudy::viewer {

/// Sketch to Correct: the options for one dragged player, until one is taken or all are dropped.
class Correction {
 public:
  void ask(const Workbench& bench, const Wish& wish);
  void drop(Workbench& bench);
  bool open() const { return wish_.has_value(); }
  bool thinking() const { return job_.running(); }

  void update(Workbench& bench);
  void draw_panel(Workbench& bench);
  /// The spot, and his path before and after.
  void draw_marks(const Workbench& bench, Scene& scene) const;

 private:
  struct Offer {
    Advice advice;
    std::vector<Rehearsal> previews;
  };

  void preview(Workbench& bench, std::size_t option);
  bool draw_option(const Workbench& bench, std::size_t index) const;
  void accept(Workbench& bench);

  std::optional<Wish> wish_;
  Job<Offer> job_;
  std::shared_ptr<const Offer> offer_;
  std::size_t chosen_ = 0;
};

}  // namespace understudy::viewer
