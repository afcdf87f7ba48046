#pragma once

#include "playbook/sharing/share.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

/// The Share button, and the files that it writes in the background.
class Sharer {
 public:
  /// `what` is asked only once the coach has chosen a form.
  void draw_button(Desk& desk, const std::filesystem::path& playbook, bool one_play,
                   const std::function<PracticePlan()>& what, float width = 0);
  void ask(Desk& desk, const std::filesystem::path& playbook, PracticePlan plan, Handout handout);
  void update(Desk& desk);
  bool working() const { return job_.running(); }

 private:
  Job<std::filesystem::path> job_;
};

}  // namespace understudy::viewer
