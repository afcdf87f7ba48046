#pragma once

#include <filesystem>
#include <vector>

namespace understudy::viewer {

/// Where the viewer keeps unsaved work and the recent files: understudy/ in $XDG_STATE_HOME or
/// ~/.local/state. It is made if need be, for the user's eyes alone.
std::filesystem::path state_folder();
/// Where unsaved teaching is backed up.
inline std::filesystem::path backup_home() {
  return state_folder() / "unsaved teaching";
}
inline std::filesystem::path drafts_folder() {
  return state_folder() / "unsaved plays";
}

/// A file or folder that the user chose once, by what it is for. Empty until he has.
std::filesystem::path recalled_path(const char* name);
void remember_path(const char* name, const std::filesystem::path& path);

/// The sport whose plays he last chose to see, or empty for all.
std::string recalled_sport();
void remember_sport(const std::string& sport);

/// The last "playbook" that he chose, or else Playbook in his home folder. It is made only when something is
/// saved there.
std::filesystem::path playbook_folder();
/// The last "tracking" that he chose, unless it has gone.
std::filesystem::path tracking_folder();

/// Latest first.
std::vector<std::filesystem::path> recent_files();
void add_recent_file(const std::filesystem::path& file);

/// The earliest time there is, if the file has gone.
std::filesystem::file_time_type time_written(const std::filesystem::path& file);

}  // namespace understudy::viewer
