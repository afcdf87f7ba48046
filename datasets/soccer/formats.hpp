#pragma once

#include <functional>

#include "datasets/soccer/raw_match.hpp"
#include "datasets/table/table.hpp"

// Each vendor's reader, and what they share.
namespace understudy::soccer_files {

namespace fs = std::filesystem;

enum class Format : std::uint8_t { none, metrica, epts, tracab, skillcorner, wide_table, long_table };

/// By its name and its start.
Format format_of(const fs::path& file);
bool is_metrica(const Table& table);
bool is_wide_table(const Table& table);
bool is_long_table(const Table& table);

RawMatch read_metrica(const fs::path& file, const Progress& progress);
RawMatch read_epts(const fs::path& file, const Progress& progress);
RawMatch read_tracab(const fs::path& file, const Progress& progress);
RawMatch read_skillcorner(const fs::path& file, const Progress& progress);
RawMatch read_wide_table(const fs::path& file, const Progress& progress);
RawMatch read_long_table(const fs::path& file, const Progress& progress);

/// Metrica keeps each team in a file of its own.
int metrica_team(const fs::path& file);
std::optional<fs::path> other_metrica_team(const fs::path& file);

bool named_for_events(const fs::path& file);
/// From a table of events beside the tracking, or Metrica's JSON. Empty if there is neither.
std::vector<RawEvent> events_beside(const fs::path& tracking);

using FileTest = std::function<bool(const fs::path&)>;
/// The file in the tracking's folder that passes the test and is named most like it, unless it is named more
/// like another match there. Refuses a tie.
std::optional<fs::path> file_beside(const fs::path& tracking, const FileTest& test);
/// Passes files with this ending that have the word, in any case, in their first megabyte.
FileTest mentions(std::string ending, std::string_view word);

/// Takes the text up to the separator, and the separator, off the front of `text`.
std::string_view take_field(std::string_view& text, char separator);
/// Nothing for an empty field or NaN. Refuses other text.
std::optional<double> number_in(std::string_view field);
/// Refuses what is missing or is not a whole number of at most nine digits.
int whole_number(std::optional<double> number, std::string_view what);
int whole_number(const Row& row, std::size_t column);
/// Puts the file and line in front of any refusal.
void read_lines(const fs::path& file, const std::function<void(std::string_view)>& read,
                const Progress& progress);

}  // namespace understudy::soccer_files
