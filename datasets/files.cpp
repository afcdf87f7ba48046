#include "datasets/files.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/byte_stream.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

fs::path without_gz(const fs::path& file) {
  return same_ignoring_case(file.extension().string(), ".gz") ? file.stem() : file;
}

/// The folder that a file lies in, or one further up.
fs::path above(const fs::path& file, int levels) {
  fs::path folder = fs::absolute(file).lexically_normal();
  while (levels-- > 0) folder = folder.parent_path();
  return folder;
}

bool describes_minari_tables(const fs::path& file) {
  if (file.filename() != "metadata.json" || !fs::is_regular_file(file)) return false;
  static const std::regex storage(R"re("data_format": ?"(parquet|arrow)")re");
  // Its spaces may take megabytes.
  const std::string text = must(read_file(file, 64 << 20));
  const std::size_t key = text.find("\"data_format\"");
  return key != std::string::npos && std::regex_search(text.substr(key, 32), storage);
}

bool is_minari_episode(const fs::path& file) {
  return parse_number(above(file, 1).filename().string()) &&
         describes_minari_tables(above(file, 2) / "metadata.json");
}

bool is_lerobot(const fs::path& folder) {
  return fs::exists(folder / "meta/info.json") && fs::is_directory(folder / "data");
}

/// LeRobot's `meta` has tables too, of its tasks and episodes.
bool describes_lerobot(const fs::path& file) {
  for (fs::path folder = above(file, 1); folder.has_filename(); folder = folder.parent_path()) {
    if (folder.filename() == "meta" && is_lerobot(folder.parent_path())) return true;
  }
  return false;
}

bool holds_data(const fs::path& file) {
  if (file.extension() == ".part") return false;  // Left by a write that was killed.
  if (is_minari_episode(file) || describes_lerobot(file)) return false;
  // A damaged recording is known by its name, so that it is refused and not passed over.
  if (has_samples_name(file) || has_recording_name(file)) return true;
  return is_recording(type_of(file));
}

std::vector<fs::path> data_files_under(const fs::path& folder) {
  const std::vector<fs::path> all = files_under(folder);
  std::vector<fs::path> files;
  std::ranges::copy_if(all, std::back_inserter(files), holds_data);
  if (!files.empty()) return files;
  if (fs::exists(folder / "data/metadata.json"))
    throw Refusal(folder.string() + ": this Minari dataset has no data/main_data.hdf5; copy it again");
  if (fs::exists(folder / ".zgroup") || fs::exists(folder / "zarr.json")) {
    throw Refusal(folder.string() +
                  ": this is a Zarr store, which Understudy does not read; load it in Python, and save its "
                  "arrays with numpy.savez");
  }
  for (const fs::path& file : all) {
    if (extension_of(file) != ".json") refuse_unread_format(file);
  }
  throw Refusal(
      folder.string() +
      ": the folder holds no recording, journal, table or demonstration of a format that Understudy reads");
}

}  // namespace

FileType type_of(const fs::path& file) {
  if (fs::is_directory(file)) throw Refusal(file.string() + ": this is a folder; name a file");
  const std::string start = must(read_file(file, 8));
  if (start == journal_magic) return FileType::journal;
  if (start == "UNDERPOL") return FileType::policy;
  if (describes_minari_tables(file)) return FileType::minari_tables;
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

bool has_samples_name(const fs::path& file) {
  static const std::set<std::string> endings{".jsonl", ".ndjson", ".npz", ".arrow", ".feather"};
  return has_table_name(file) || endings.contains(extension_of(file));
}

bool has_recording_name(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".h5" || extension == ".hdf5" || extension == ".journal" || extension == ".demo";
}

std::string name_of_recording(const fs::path& file) {
  if ((file.filename() == "main_data.hdf5" || file.filename() == "metadata.json") &&
      above(file, 1).filename() == "data")
    return above(file, 2).filename().string();
  if (above(file, 2).filename() == "data" && is_lerobot(above(file, 3)))
    return above(file, 3).filename().string();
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

std::vector<fs::path> files_directly_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder.empty() ? "." : folder)) {
    if (fs::is_regular_file(file) && !file.filename().string().starts_with('.')) files.push_back(file);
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
    if (is_minari_episode(fs::is_directory(path) ? path / "part" : path))
      throw Refusal(path.string() + ": this is one episode of a Minari dataset; name the dataset's folder");
    for (fs::path& file : fs::is_directory(path) ? data_files_under(path) : std::vector{path}) {
      if (seen.insert(fs::canonical(file)).second) files.push_back(std::move(file));
    }
  }
  return files;
}

bool has_play_name(const fs::path& file) {
  return lower_case(file.filename().string()).ends_with(play_suffix);
}

std::vector<fs::path> files_below(const fs::path& folder) {
  constexpr std::size_t most_files = 100'000;
  std::vector<fs::path> files;
  std::error_code error;
  if (!fs::exists(folder, error)) return files;
  fs::recursive_directory_iterator walk(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && walk != fs::end(walk); walk.increment(error)) {
    if (walk->path().filename().string().starts_with('.')) {
      walk.disable_recursion_pending();
    } else {
      files.push_back(fs::absolute(walk->path()).lexically_normal());
    }
    if (files.size() > most_files) {
      throw Refusal(
          formatted("{}: it has over {} files; choose a folder within it", folder.string(), most_files));
    }
  }
  if (error) throw Refusal(formatted("{}: cannot list it: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

}  // namespace understudy
