#pragma once

#include "sim/editing/drafts.hpp"
#include "viewer/page.hpp"
#include "viewer/playbook/shelf.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// The coach's part of the start page.
class Entrance {
 public:
  /// A row for each play that was never saved.
  void draw_recovery(Desk& desk);
  bool has_work_to_recover() const { return !drafts_.empty(); }
  /// A row of ways into the playbook.
  static void draw(Desk& desk);

 private:
  Arrival arrival_;
  Job<std::vector<Draft>> looking_;
  std::vector<Draft> drafts_;
  std::filesystem::path to_discard_;
};

/// One for each game that has plays. The next item follows on the same line.
void draw_new_play_buttons(Desk& desk, const std::filesystem::path& playbook = {});

}  // namespace understudy::viewer
