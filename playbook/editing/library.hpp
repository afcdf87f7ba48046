#pragma once

#include <filesystem>
#include <span>

#include "datasets/files.hpp"
#include "engine/play/play.hpp"

namespace understudy {

/// A file in the folder for something of this name, which no file has yet.
std::filesystem::path unused_file(const std::filesystem::path& folder, std::string_view name,
                                  std::string_view suffix);

struct Library {
  static constexpr std::size_t most_plays = 2000;

  struct Entry {
    std::filesystem::path file;  ///< Empty for one that is in none, such as a shipped play.
    Play play;                   ///< It has a name, if only its file's.

    /// One that gives places and no rules.
    bool is_formation() const;
    /// Every play is of the empty sport.
    bool is_of(std::string_view sport) const { return play.game.starts_with(sport); }
    bool operator==(const Entry&) const = default;
  };

  std::vector<Entry> entries;         ///< By name, with each play's variants straight after it.
  std::vector<std::string> problems;  ///< Why each file that is left out could not be read.

  /// Reads every `.play.json` in the folder and below it.
  static Library of(const std::filesystem::path& folder);
  /// The plays and formations that come with Understudy.
  static Library shipped();
  /// Both, without the shipped plays that the folder has a copy of.
  static Library with_shipped(const std::filesystem::path& folder);

  /// Those that have all the tags, and each of the words somewhere in their name, notes, tags, players or
  /// rules. Case does not matter.
  std::vector<const Entry*> search(std::string_view words, std::span<const std::string> tags = {}) const;
  /// In lower case, the commonest first.
  std::vector<std::string> tags(std::string_view sport = {}) const;
  std::vector<const Entry*> variants_of(const Entry& entry) const;
  /// A copy to vary, under a name that the library does not have.
  Play new_variant(Play play) const;
};

/// "Red zone, quick" as two tags.
std::vector<std::string> tags_in(std::string_view text);

}  // namespace understudy
