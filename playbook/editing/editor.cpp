#include "playbook/editing/editor.hpp"

#include "common/refusal.hpp"
#include "engine/play/check.hpp"
#include "engine/play/file.hpp"
#include "engine/play/written.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) {
  return fs::absolute(file).lexically_normal().parent_path();
}

void rename_files(Play& play, const std::function<fs::path(const fs::path&)>& renamed) {
  for_each_rule(play, [&](WrittenRule& rule) {
    for_each_text(rule, Parameter::Kind::file,
                  [&](std::string& name) { name = renamed(name).generic_string(); });
  });
  for (std::string* name : {&play.map, &play.caller}) {
    if (!name->empty()) *name = renamed(*name).generic_string();
  }
}

}  // namespace

Play with_files_found(Play play, const fs::path& file) {
  rename_files(play, [&](const fs::path& name) { return (folder_of(file) / name).lexically_normal(); });
  return play;
}

Play with_files_named_from(Play play, const fs::path& file) {
  rename_files(play,
               [&](const fs::path& name) { return fs::absolute(name).lexically_proximate(folder_of(file)); });
  return play;
}

Play open_play(const fs::path& file) {
  return with_files_found(load_play(file), file);
}

void store_play(Play play, const fs::path& file, Force force) {
  save_play(with_files_named_from(std::move(play), file), file, force);
}

Editor::Editor(Play play, fs::path file)
    : rehearsal_(play), saved_(std::move(play)), file_(std::move(file)) {}

void Editor::apply(std::string what, Play next) {
  settle();
  adjust(std::move(what), std::move(next));
  settle();
}

void Editor::adjust(std::string what, Play next) {
  if (next == play()) return;
  if (!is_blank(next)) check_play(next);
  Rehearsal rehearsed = rehearsal_.of(std::move(next));
  // A play that could not run before, as when its policy has moved, must stay open to repair.
  const bool ran = rehearsal_.problem().empty() || is_blank(play());
  if (ran && !rehearsed.problem().empty() && !is_blank(rehearsed.play())) throw Refusal(rehearsed.problem());

  if (!adjusting_ || what != undo_name()) undos_.push_back({std::move(what), play()});
  if (undos_.size() > most_undos) undos_.erase(undos_.begin());
  redos_.clear();
  take(std::move(rehearsed));
  adjusting_ = true;
}

void Editor::restore(Play draft) {
  undos_.push_back({"unsaved changes", play()});
  take(rehearsal_.of(std::move(draft)));
}

void Editor::save_as(const fs::path& file, Force force) {
  force.given = force.given || file == file_;
  store_play(play(), file, force);
  file_ = file;
  saved_ = play();
  changed_ = false;
}

void Editor::travel(std::vector<Edit>& from, std::vector<Edit>& to) {
  if (from.empty()) return;
  settle();
  to.push_back({from.back().what, play()});
  take(rehearsal_.of(std::move(from.back().play)));
  from.pop_back();
}

void Editor::take(Rehearsal rehearsal) {
  rehearsal_ = std::move(rehearsal);
  changed_ = play() != saved_;
  ++revision_;
}

}  // namespace understudy
