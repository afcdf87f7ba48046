#pragma once

#include <functional>

#include "datasets/soccer/raw_match.hpp"
#include "datasets/table/table.hpp"

// Each vendor's reader, and what they share.
namespace understudy::soccer_files {

namespace fs = std::filesystem;

enum class Format : std::uint8_t {
  none,
  metrica,
  epts,
  tracab,
  skillcorner,
  wide_table,
  long_table,
  vests,
  unread
};

/// By its name and its start.
Format format_of(const fs::path& file);
bool is_metrica(const Table& table);
bool is_wide_table(const Table& table);
bool is_long_table(const Table& table);
bool is_vest_table(const Table& table);
/// Whether it is a game's own log, which may have positions too.
bool names_actions(const Table& table);
/// Tracking that we know and do not read.
bool is_of_unread_vendor(const fs::path& file);
/// Names it, and says how to bring it in.
[[noreturn]] void refuse_unread_vendor(const fs::path& file);

bool named_for_events(const fs::path& file);
/// Whether the file has this ending, and the word, in any case, in its first megabyte.
bool mentions(const fs::path& file, std::string_view ending, std::string_view word);

/// Metrica keeps each team in a file of its own.
int metrica_team(const fs::path& file);
std::optional<fs::path> other_metrica_team(const fs::path& file);
/// Every vest's file in the folder, since each has one player.
std::vector<fs::path> vests_beside(const fs::path& file);

/// A match's tracking, and the files beside it that belong to it.
struct MatchFiles {
  /// Refuses tracking that lacks a file which its format always needs.
  explicit MatchFiles(const fs::path& file);

  fs::path tracking;
  Format format;
  std::optional<fs::path> other_team;
  std::optional<fs::path> metadata;
  std::optional<fs::path> events;
  std::array<std::optional<fs::path>, 2> players;
  std::optional<fs::path> roster;  ///< Of both teams.
  std::vector<fs::path> vests;
};

void read_metrica(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_epts(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_tracab(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_skillcorner(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_wide_table(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_long_table(const MatchFiles& files, RawMatch& raw, const Progress& progress);
void read_vests(const MatchFiles& files, RawMatch& raw, const Progress& progress);
/// From a table, or Metrica's JSON.
std::vector<RawEvent> read_events(const fs::path& file);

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
