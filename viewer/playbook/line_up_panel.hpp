#pragma once

#include "viewer/page.hpp"
#include "viewer/playbook/shelf.hpp"
#include "viewer/playbook/workbench.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// Players to add, and formations to pick and save.
class LineUpPanel {
 public:
  void draw(Workbench& bench, Desk& desk);

 private:
  void load(const Workbench& bench);
  void draw_formations(Workbench& bench) const;
  void draw_saving(const Workbench& bench, Desk& desk);

  Arrival arrival_;
  Job<Shelf> loading_;
  Shelf formations_;
  int team_ = 0;
  std::string name_;
};

}  // namespace understudy::viewer
