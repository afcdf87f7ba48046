#include "viewer/playbook/edit_queue.hpp"

#include <algorithm>
#include <thread>

#include "common/refusal.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

bool EditQueue::waits_for(Kind kind) const {
  return std::ranges::count(tasks_, kind, &Task::kind) > 0;
}

void EditQueue::apply(const std::string& what, Change change) {
  if (waits_for(Kind::renumber))
    throw Refusal("the last change is still being worked out; try again in a moment");
  tasks_.push_back({Kind::renumber, what, [what, change = std::move(change)](Editor& editor) {
                      editor.apply(what, change(editor.rehearsal()));
                    }});
}

void EditQueue::adjust(const std::string& what, Change change) {
  if (waits_for(Kind::renumber)) return;
  if (tasks_.size() > 1 && tasks_.back().kind == Kind::adjust && tasks_.back().what == what)
    tasks_.pop_back();
  tasks_.push_back({Kind::adjust, what, [what, change = std::move(change)](Editor& editor) {
                      editor.adjust(what, change(editor.rehearsal()));
                    }});
  adjusting_ = true;
}

void EditQueue::settle() {
  if (std::exchange(adjusting_, false)) tasks_.push_back({.run = &Editor::settle});
}

void EditQueue::undo() {
  tasks_.push_back({.kind = Kind::renumber, .run = &Editor::undo});
}

void EditQueue::redo() {
  tasks_.push_back({.kind = Kind::renumber, .run = &Editor::redo});
}

void EditQueue::save_as(const std::filesystem::path& file) {
  tasks_.push_back({.kind = Kind::save, .run = [file, autosave = autosave_](Editor& editor) {
                      editor.save_as(file, {true});  // The page has asked.
                      autosave.keep(editor);
                    }});
}

void EditQueue::discard() {
  autosave_.remove();
}

void EditQueue::start_next() {
  if (tasks_.empty() && kept_revision_ != editor_.revision() && Clock::now() > kept_at_ + 500ms) {
    kept_revision_ = editor_.revision();
    kept_at_ = Clock::now();
    tasks_.push_back({.run = [autosave = autosave_](const Editor& editor) { autosave.keep(editor); }});
  }
  if (job_.running() || tasks_.empty()) return;
  job_.start([editor = editor_, run = tasks_.front().run](const Progress&) mutable {
    run(editor);
    return std::move(editor);
  });
}

bool EditQueue::update() {
  // Most edits take a few milliseconds, and are worth waiting for so that they show in this frame.
  const Clock::time_point deadline = Clock::now() + 12ms;
  for (start_next(); job_.running(); start_next()) {
    keep_animating();
    std::optional<Editor> done;
    try {
      done = job_.take();
    } catch (...) {
      tasks_.pop_front();
      throw;
    }
    if (!done) {
      if (!busy() || Clock::now() > deadline) break;
      std::this_thread::sleep_for(1ms);
      continue;
    }
    editor_ = *std::move(done);
    const Kind kind = tasks_.front().kind;
    tasks_.pop_front();
    if (kind == Kind::renumber) ++numbering_;
    if (kind == Kind::save) return true;
  }
  return false;
}

}  // namespace understudy::viewer
