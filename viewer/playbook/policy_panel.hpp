#pragma once

#include "viewer/playbook/scouting_form.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// The learned rule: who gets it, and which policy they play by.
class PolicyPanel {
 public:
  void update(Workbench& bench, Desk& desk);
  void draw(Workbench& bench, Desk& desk);

  bool learning() const { return scouting.learning() || learning_.running(); }
  double progress() const { return learning_.running() ? learning_.progress() : scouting.progress(); }

  ScoutingForm scouting;

 private:
  void list_policies(const Workbench& bench);

  /// For a sport whose tracking is whole matches, and has no plays to choose among.
  void draw_match_form(const Workbench& bench, Desk& desk);

  Job<ScoutingForm::Learned> learning_;
  Arrival arrival_;
  Job<std::vector<std::filesystem::path>> listing_;
  std::vector<std::filesystem::path> policies_;
};

}  // namespace understudy::viewer
