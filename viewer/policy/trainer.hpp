#pragma once

#include "playbook/teaching/notebook.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// A notebook whose policy is learned again, and saved, in the background.
class Trainer {
 public:
  /// While the person is teaching, samples are left to gather first.
  enum class Refit : std::uint8_t { when_stale, when_overdue, not_now };

  Trainer(const Policy& policy, std::string title);

  /// Call on each frame. Returns the file, once, when it is written. If this throws, the saving ends.
  std::optional<std::filesystem::path> update(Refit refit);
  bool learning() const { return learning_.running(); }
  double progress() const { return learning_.progress(); }

  /// It is written once learning, tried again if it had failed, has caught up. The page has already asked
  /// before it replaces anything but its own file.
  void save(const std::filesystem::path& file) {
    target_ = file;
    failed_ = false;
  }
  bool saving() const { return !target_.empty(); }

  std::string name;
  Notebook notebook;

 private:
  void learn(Refit refit);

  Job<Policy> learning_;
  std::optional<Notebook::Draft> draft_;
  /// The fit before this one. Players hold it for a tick more, and freeing it would cost them a frame.
  std::optional<Policy> retired_;
  bool failed_ = false;
  std::filesystem::path target_;
  Job<bool> writing_;
};

}  // namespace understudy::viewer
