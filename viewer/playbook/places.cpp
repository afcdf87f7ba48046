#include "viewer/playbook/places.hpp"

#include <cstdlib>

#include "viewer/user_files.hpp"

namespace understudy::viewer {

namespace fs = std::filesystem;

fs::path playbook_folder() {
  const fs::path chosen = recalled_path("playbook");
  const char* home = std::getenv("HOME");
  return !chosen.empty() ? chosen : fs::absolute(fs::path(home != nullptr ? home : "") / "Playbook");
}

void remember_playbook_folder(const fs::path& folder) {
  remember_path("playbook", folder);
}

fs::path tracking_folder() {
  std::error_code gone;
  const fs::path chosen = recalled_path("tracking");
  return fs::exists(chosen, gone) ? chosen : "";
}

void remember_tracking_folder(const fs::path& folder) {
  remember_path("tracking", folder);
}

fs::path drafts_folder() {
  return state_folder() / "unsaved plays";
}

fs::path choices_file() {
  return state_folder() / "corrections.json";
}

}  // namespace understudy::viewer
