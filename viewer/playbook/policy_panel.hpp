#pragma once

#include "viewer/playbook/scouting_form.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// The learned rule: who gets it, and which policy they play by.
class PolicyPanel {
 public:
  void update(Workbench& bench, Desk& desk);
  void draw(Workbench& bench, Desk& desk);

  ScoutingForm scouting;

 private:
  void list_policies(const Workbench& bench);

  Arrival arrival_;
  Job<std::vector<std::filesystem::path>> listing_;
  std::vector<std::filesystem::path> policies_;
};

}  // namespace understudy::viewer
