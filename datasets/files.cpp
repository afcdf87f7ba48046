#include "datasets/files.hpp"

#include <algorithm>
#include <set>

#include "core/file.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

fs::path without_gz(const fs::path& file) {
  return same_ignoring_case(file.extension().string(), ".gz") ? file.stem() : file;
}

bool holds_data(const fs::path& file) {
  if (file.extension() == ".part") return false;  // Left by a write that was killed.
  // A damaged recording is known by its name, so that it is refused and not passed over.
  if (has_table_name(file) || has_recording_name(file)) return true;
  return is_recording(type_of(file));
}

std::vector<fs::path> data_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  std::ranges::copy_if(files_under(folder), std::back_inserter(files), holds_data);
  if (files.empty()) {
    if (fs::exists(folder / "data/metadata.json"))
      throw Refusal(folder.string() +
                    ": this Minari dataset has no data/main_data.hdf5; save it with data_format='hdf5'");
    throw Refusal(folder.string() +
                  ": the folder holds no recording, journal, HDF5, CSV, TSV or Parquet file, and no Unity or "
                  "Godot demonstration");
  }
  return files;
}

}  // namespace

FileType type_of(const fs::path& file) {
  if (fs::is_directory(file)) throw Refusal(file.string() + ": this is a folder; name a file");
  const std::string start = must(read_file(file, 8));
  if (start == journal_magic) return FileType::journal;
  if (start == "UNDERPOL") return FileType::policy;
  std::string unpacked = ByteStream(file).read(256);
  if (unpacked.starts_with("\x89HDF\r\n\x1a\n")) return FileType::hdf5;
  if (extension_of(file) == ".demo") return FileType::unity;
  std::erase_if(unpacked, [](char letter) {
    return std::string_view(" \t\r\n\xEF\xBB\xBF").find(letter) != std::string_view::npos;
  });
  return unpacked.starts_with("[[[") ? FileType::godot : FileType::other;
}

bool is_recording(FileType type) {
  return type != FileType::policy && type != FileType::other;
}

std::string extension_of(const fs::path& file) {
  return lower_case(without_gz(file).extension().string());
}

bool has_table_name(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".csv" || extension == ".tsv" || extension == ".parquet";
}

bool has_recording_name(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".h5" || extension == ".hdf5" || extension == ".journal" || extension == ".demo";
}

std::string name_of_recording(const fs::path& file) {
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  if (file.filename() == "main_data.hdf5" && folder.filename() == "data")
    return folder.parent_path().filename().string();
  return without_gz(file).stem().string();
}

fs::path schema_beside(const fs::path& table) {
  return table.string() + ".schema.toml";
}

std::vector<fs::path> files_under(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(*entry);
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> files_in(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw Refusal(path.string() + ": there is no such file or folder");
    if (!fs::is_directory(path) && !fs::is_regular_file(path)) {
      throw Refusal(path.string() + ": this is a pipe or a device; save the data to a file first");
    }
    for (fs::path& file : fs::is_directory(path) ? data_files_under(path) : std::vector{path}) {
      if (seen.insert(fs::canonical(file)).second) files.push_back(std::move(file));
    }
  }
  return files;
}

}  // namespace understudy
