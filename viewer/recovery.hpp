#pragma once

#include "playbook/editing/drafts.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

enum class Fate : std::uint8_t { undecided, recover, discard };

/// Offers to recover the unsaved work at `place`. Discarding takes a second click, and until then `doubted`
/// names it.
Fate draw_recovery_row(const std::filesystem::path& place, std::filesystem::path& doubted,
                       std::string_view words, std::string_view discard_tip, ImGuiKeyChord shortcut);

/// A row for each play whose changes were never saved, to recover or discard.
class Recovery {
 public:
  /// Given a file, it offers only the changes to that one.
  void draw(Desk& desk, const std::filesystem::path& only = {});
  bool has_work() const { return !drafts_.empty(); }

 private:
  Arrival arrival_;
  Job<std::vector<Draft>> looking_;
  std::vector<Draft> drafts_;
  std::filesystem::path to_discard_;
};

}  // namespace understudy::viewer
