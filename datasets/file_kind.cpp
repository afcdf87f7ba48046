#include "datasets/file_kind.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/match_files.hpp"

namespace understudy {

namespace {

namespace fs = std::filesystem;

bool is_playbook(const fs::path& folder) {
  const std::vector<fs::path> files = files_below(folder);
  return std::ranges::count_if(files, has_play_name) >=
         std::max<std::ptrdiff_t>(1, std::ranges::count_if(files, has_table_name));
}

FileKind kind_of_text(const fs::path& file) {
  const std::string start = must(read_file(file, 1 << 20));
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  const auto mentions = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  if (extension_of(file) == ".motion" || start.starts_with("UNDERMOT")) return FileKind::motion;
  if (lower_case(file.filename().string()).ends_with(practice_suffix)) return FileKind::practice_plan;
  if (has_samples_name(file)) return FileKind::table;
  if (extension_of(file) == ".json" || (first != std::string::npos && start[first] == '{'))
    return FileKind::play;
  if (extension_of(file) == ".map") return FileKind::map;
  if (!mentions("=") || mentions(std::string_view("\0", 1))) return FileKind::unknown;
  if (mentions("[[tasks]]") || mentions("[[contenders]]")) return FileKind::experiment;
  if (mentions("sensors") || mentions("actuators")) return FileKind::schema;
  return mentions("[goals]") ? FileKind::goals : FileKind::team;
}

}  // namespace

FileKind kind_of(const fs::path& path) {
  const bool folder = fs::is_directory(path);
  // A look into a pipe would use up its start.
  if (!folder && fs::exists(path) && !fs::is_regular_file(path)) return FileKind::unknown;
  if (folder && is_playbook(path)) return FileKind::playbook;
  if (!matches_in({path}).empty()) return FileKind::match;
  if (folder) return FileKind::folder;
  const FileType type = type_of(path);
  if (type == FileType::policy || (type == FileType::other && extension_of(path) == ".policy"))
    return FileKind::policy;
  return type != FileType::other || has_recording_name(path) ? FileKind::recording : kind_of_text(path);
}

}  // namespace understudy
