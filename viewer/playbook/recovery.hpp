#pragma once

#include "playbook/editing/drafts.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// A row for each play whose changes were never saved, to recover or discard.
class Recovery {
 public:
  /// Given a file, it offers only the changes to that one.
  void draw(Desk& desk, const std::filesystem::path& only = {});
  bool has_work() const { return !drafts_.empty(); }

 private:
  /// True once it has been dealt with.
  bool draw_row(Desk& desk, const Draft& draft, bool with_shortcut);

  Arrival arrival_;
  Job<std::vector<Draft>> looking_;
  std::vector<Draft> drafts_;
  std::filesystem::path to_discard_;
};

}  // namespace understudy::viewer
