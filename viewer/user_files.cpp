#include "viewer/user_files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "common/refusal.hpp"
#include "core/file.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent = 12;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path state_path() {
  const fs::path given = from_environment("XDG_STATE_HOME");
  return (given.is_absolute() ? given : from_environment("HOME") / ".local/state") / "understudy";
}

}  // namespace

fs::path state_folder() {
  const fs::path folder = state_path();
  if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

fs::path recalled_path(const char* name) {
  const Result<std::string> text = read_file(state_path() / name, 1 << 16);
  return text ? text->substr(0, text->find_last_not_of("\r\n") + 1) : "";
}

void remember_path(const char* name, const fs::path& path) {
  must(replace_file(state_folder() / name, fs::weakly_canonical(path).string()));
}

std::string recalled_sport() {
  return recalled_path("sport").string();
}

void remember_sport(const std::string& sport) {
  must(replace_file(state_folder() / "sport", sport));
}

fs::path playbook_folder() {
  const fs::path chosen = recalled_path("playbook");
  return !chosen.empty() ? chosen : fs::absolute(from_environment("HOME") / "Playbook");
}

fs::path tracking_folder() {
  std::error_code gone;
  const fs::path chosen = recalled_path("tracking");
  return fs::exists(chosen, gone) ? chosen : "";
}

std::vector<fs::path> recent_files() {
  std::vector<fs::path> files;
  std::ifstream list(state_path() / "recent");
  std::error_code gone;
  for (fs::path file; list >> file;) {
    if (fs::exists(file, gone)) files.push_back(file);
  }
  return files;
}

void add_recent_file(const fs::path& file) {
  std::vector<fs::path> files = recent_files();
  std::erase(files, fs::weakly_canonical(file));
  files.insert(files.begin(), fs::weakly_canonical(file));
  files.resize(std::min(files.size(), most_recent));
  std::ostringstream list;
  for (const fs::path& each : files) list << each << '\n';
  must(replace_file(state_folder() / "recent", list.str()));
}

fs::file_time_type time_written(const fs::path& file) {
  std::error_code gone;
  return fs::last_write_time(file, gone);
}

}  // namespace understudy::viewer
