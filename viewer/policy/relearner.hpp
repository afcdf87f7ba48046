#pragma once

#include "playbook/teaching/notebook.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Keeps a notebook's fit up with its teaching, in the background.
class Relearner {
 public:
  explicit Relearner(Notebook& notebook) : notebook_(notebook) {}

  /// Call on each frame. While the person is teaching, samples are left to gather first.
  void update(bool teaching);
  bool running() const { return job_.running(); }
  double progress() const { return job_.progress(); }
  /// Lets teaching on which learning has failed be tried again.
  void try_again() { failed_ = false; }

 private:
  Notebook& notebook_;
  Job<Policy> job_;
  std::optional<Notebook::Draft> draft_;
  /// The fit before this one. Players hold it for a tick more, and freeing it would cost them a frame.
  std::optional<Policy> retired_;
  bool failed_ = false;
};

}  // namespace understudy::viewer
