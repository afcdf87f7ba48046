#include "viewer/playbook/places.hpp"

#include <cstdlib>

#include "core/file.hpp"
#include "datasets/refusal.hpp"
#include "viewer/user_files.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

fs::path recalled(const char* name) {
  const Result<std::string> text = read_file(state_folder() / name, 1 << 16);
  return text ? text->substr(0, text->find_last_not_of("\r\n") + 1) : "";
}

void remember(const char* name, const fs::path& folder) {
  must(replace_file(state_folder() / name, fs::weakly_canonical(folder).string()));
}

}  // namespace

fs::path playbook_folder() {
  const fs::path chosen = recalled("playbook");
  const char* home = std::getenv("HOME");
  return !chosen.empty() ? chosen : fs::absolute(fs::path(home != nullptr ? home : "") / "Playbook");
}

void remember_playbook_folder(const fs::path& folder) {
  remember("playbook", folder);
}

fs::path tracking_folder() {
  std::error_code gone;
  const fs::path chosen = recalled("tracking");
  return fs::exists(chosen, gone) ? chosen : "";
}

void remember_tracking_folder(const fs::path& folder) {
  remember("tracking", folder);
}

fs::path drafts_folder() {
  return state_folder() / "unsaved plays";
}

fs::path choices_file() {
  return state_folder() / "corrections.json";
}

}  // namespace understudy::viewer
