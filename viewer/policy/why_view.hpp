#pragma once

#include "playbook/teaching/clip.hpp"
#include "playbook/teaching/practice.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/timeline.hpp"

namespace understudy::viewer {

/// Why the understudy decides as it does, at the moment on which play is paused.
class WhyView {
 public:
  WhyView(Notebook& notebook, const Practice& practice) : notebook_(notebook), practice_(practice) {}

  void draw_panel(Desk& desk);
  /// The alternatives and the ghosts, over the field that has just been shown. A click on a ghost replays it.
  void draw_over(const Canvas& field);

  bool has_ghosts() const { return answer_ && !answer_->clips[actuator_].empty(); }
  bool replaying() const { return replayed_.has_value(); }
  void stop_replaying() { replayed_.reset(); }
  /// In place of the field.
  void draw_replay(Desk& desk, ImVec2 size);

 private:
  struct Answer {
    Explanation why;
    std::vector<std::vector<Clip>> clips;  ///< For each actuator.
  };

  void keep_answer_fresh();
  void draw_clips(Desk& desk);
  void replay(const Clip& clip);
  void forget(Desk& desk, const Clip& clip);

  Notebook& notebook_;
  const Practice& practice_;
  Job<Answer> asking_;
  std::optional<Answer> answer_;
  Values asked_about_;
  std::uint64_t asked_revision_ = 0;
  std::size_t actuator_ = 0;
  std::optional<std::size_t> pointed_at_;  ///< Among the clips.

  std::optional<Clip> replayed_;
  Timeline timeline_;
  Canvas canvas_;
};

}  // namespace understudy::viewer
