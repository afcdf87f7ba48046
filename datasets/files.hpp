#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace understudy {

enum class FileType : std::uint8_t { hdf5, journal, unity, godot, minari_tables, policy, other };

/// Judged by the first bytes; Unity's files have no signature, and go by their name. A Minari dataset in
/// Parquet or Arrow storage is known by its data/metadata.json.
FileType type_of(const std::filesystem::path& file);
/// Whether `read_recording` takes it.
bool is_recording(FileType type);

/// Such as ".csv": in lower case, and without any .gz.
std::string extension_of(const std::filesystem::path& file);
/// Whether the name ends in .csv, .tsv or .parquet, with or without .gz.
bool has_table_name(const std::filesystem::path& file);
/// Those, and the names of the tables that hold only samples: .jsonl, .ndjson, .npz, .arrow and .feather.
bool has_samples_name(const std::filesystem::path& file);
/// Whether it ends in .h5, .hdf5, .demo or .journal.
bool has_recording_name(const std::filesystem::path& file);
/// Refuses a file of a format that people keep demonstrations in and that we do not read, by that format's
/// name and with its own way in. Does nothing for any other file.
void refuse_unread_format(const std::filesystem::path& file);

/// For readers of text, which would otherwise complain of its first word.
void refuse_utf16(const std::filesystem::path& file, std::string_view wanted = "UTF-8");

/// What episodes that came from this file call it: "day1" for data/day1.csv.gz, and a Minari or LeRobot
/// dataset's folder for its data.
std::string name_of_recording(const std::filesystem::path& file);
/// Where `export` puts a table's schema.
std::filesystem::path schema_beside(const std::filesystem::path& table);

/// Of a folder, every file at any depth that is not hidden, in order of name. Of anything else, itself.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& path);
/// The files in the folder itself that are not hidden, in order of name.
std::vector<std::filesystem::path> files_directly_in(const std::filesystem::path& folder);

/// The files named, and the tables and recordings anywhere in the folders named, each once.
/// Refuses a path that does not exist and a folder that has none.
std::vector<std::filesystem::path> files_in(const std::vector<std::filesystem::path>& paths);

inline constexpr std::string_view play_suffix = ".play.json";
inline constexpr std::string_view practice_suffix = ".practice.json";

/// All that the folder and those below it hold, apart from what is hidden. A folder that is not there is
/// empty.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

bool has_play_name(const std::filesystem::path& file);

}  // namespace understudy
