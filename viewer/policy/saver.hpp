#pragma once

#include <filesystem>

#include "playbook/teaching/notebook.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Writes a notebook's policy in the background, once learning has caught up with the teaching. The page has
/// already asked before it replaces anything but its own file.
class Saver {
 public:
  void start(const std::filesystem::path& file) { target_ = file; }
  bool saving() const { return !target_.empty(); }

  /// Call on each frame. Returns the file, once, when it is written. If `learn` or the writing throws, the
  /// attempt ends.
  std::optional<std::filesystem::path> update(const Notebook& notebook, const std::function<void()>& learn);

 private:
  std::filesystem::path target_;
  Job<bool> writing_;
};

}  // namespace understudy::viewer
