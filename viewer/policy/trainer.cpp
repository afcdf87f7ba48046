#include "viewer/policy/trainer.hpp"

#include <algorithm>
#include <thread>

#include "common/refusal.hpp"
#include "viewer/user_files.hpp"

namespace understudy::viewer {

Trainer::Trainer(const Policy& policy, std::string title)
    : name(std::move(title)), notebook(policy, backup_home(), name) {}

std::optional<std::filesystem::path> Trainer::update(Refit refit) {
  std::filesystem::path file = std::exchange(target_, {});
  if (refit != Refit::not_now) learn(refit);
  if (writing_.take()) return file;
  if (!file.empty() && !notebook.stale() && !writing_.running())
    writing_.start([policy = notebook.fitted(), file](const Progress&) {
      return must(policy.save(file, {true})), true;
    });
  target_ = std::move(file);
  return {};
}

void Trainer::learn(Refit refit) {
  if (draft_ && !notebook.stands(*draft_)) {
    learning_.abandon();
    draft_.reset();
    failed_ = false;
  }
  if (learning_.running()) {
    failed_ = true;
    const std::optional<Policy> learned = learning_.take();
    failed_ = false;
    if (!learned) return;
    retired_ = notebook.fitted();
    notebook.adopt(*draft_, *learned);
  }
  if (failed_ || !(refit == Refit::when_overdue ? notebook.overdue() : notebook.stale())) return;
  draft_ = notebook.draft();
  learning_.start([taught = draft_->teaching](const Progress& progress) {
    const unsigned all_but_the_windows = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    return taught.learn({all_but_the_windows, progress});
  });
}

}  // namespace understudy::viewer
