// Finds the files that belong to a match's tracking.
#include <set>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

/// The runs of letters, and of digits, in its name.
std::set<std::string> words_of(const fs::path& file) {
  std::set<std::string> words;
  std::string word;
  for (const unsigned char letter : lower_case(name_of_recording(file)) + " ") {
    const bool apart = std::ispunct(letter) != 0 || letter == ' ';
    if (!word.empty() && (apart || (std::isdigit(letter) == 0) !=
                                       (std::isdigit(static_cast<unsigned char>(word.back())) == 0)))
      words.insert(std::exchange(word, ""));
    if (!apart) word += static_cast<char>(letter);
  }
  return words;
}

std::size_t likeness(const fs::path& a, const fs::path& b) {
  return std::ranges::count_if(
      words_of(a), [others = words_of(b)](const std::string& word) { return others.contains(word); });
}

/// The file in the tracking's folder that passes the test and is named most like it, unless it is named more
/// like another match there. Refuses a tie.
std::optional<fs::path> file_beside(const fs::path& tracking, Format format,
                                    const std::function<bool(const fs::path&)>& test) {
  std::vector<fs::path> others = files_directly_in(tracking.parent_path());
  std::erase_if(others, [&](const fs::path& file) { return file.filename() == tracking.filename(); });
  const auto spoken_for = [&](const fs::path& file) {
    return std::ranges::any_of(others, [&](const fs::path& rival) {
      return rival != file && likeness(rival, file) > likeness(tracking, file) &&
             extension_of(rival) == extension_of(tracking) && format_of(rival) == format &&
             (format != Format::metrica || metrica_team(rival) == metrica_team(tracking));
    });
  };
  std::map<std::size_t, std::vector<std::string>> by_likeness;
  for (const fs::path& file : others) {
    if (test(file) && !spoken_for(file)) by_likeness[likeness(tracking, file)].push_back(file.string());
  }
  if (by_likeness.empty()) return {};
  const std::vector<std::string>& best = by_likeness.rbegin()->second;
  if (best.size() == 1) return best.front();
  throw Refusal(formatted("{}: any of {} could belong to it; give each match a folder of its own",
                          tracking.string(), listed(best, 4)));
}

struct Metadata {
  Format format;
  std::string_view vendor;
  std::string_view ending;
  std::string_view word;  ///< That marks it.
  std::string_view purpose;
};

constexpr std::array<Metadata, 3> needed_metadata{
    {{Format::epts, "EPTS", ".xml", "DataFormatSpecification", "which says whose each number is"},
     {Format::tracab, "Tracab", ".xml", "iFrameRateFps", "for the frame rate, the pitch and the halves"},
     {Format::skillcorner, "SkillCorner", ".json", "\"home_team\"", "for the teams and the pitch"}}};

std::optional<fs::path> metadata_of(const fs::path& tracking, Format format) {
  const auto needed = std::ranges::find(needed_metadata, format, &Metadata::format);
  std::optional<fs::path> file = file_beside(tracking, format, [&](const fs::path& other) {
    if (format == Format::vests || format == Format::metrica)
      return same_ignoring_case(other.filename().string(), "metadata.json");
    if (format == Format::tracab && mentions(other, ".xml", "PitchLongSide"))
      return true;  // Its newer layout.
    if (needed != needed_metadata.end()) return mentions(other, needed->ending, needed->word);
    return same_ignoring_case(other.filename().string(), "metadata.json") ||
           mentions(other, ".json", "frame_rate\"");
  });
  if (file || needed == needed_metadata.end()) return file;
  throw Refusal(formatted("{}: {} tracking needs its metadata, {}; put the match's {} file beside it",
                          tracking.string(), needed->vendor, needed->purpose, needed->ending));
}

std::optional<fs::path> events_of(const fs::path& tracking, Format format) {
  // Metrica's events count the frames of Metrica's own tracking.
  const bool metricas = format == Format::metrica || format == Format::epts;
  return file_beside(tracking, format, [&](const fs::path& other) {
    if (!named_for_events(other)) return false;
    if (!has_table_name(other)) return metricas && mentions(other, ".json", "\"subtypes\"");
    return format_of(other) == Format::none && (metricas || !Table(other).find("Start Time [s]"));
  });
}

}  // namespace

bool named_for_events(const fs::path& file) {
  return lower_case(file.filename().string()).find("event") != std::string::npos;
}

std::optional<fs::path> other_metrica_team(const fs::path& file) {
  return file_beside(file, Format::metrica, [team = metrica_team(file)](const fs::path& other) {
    return mentions(other, extension_of(other), "Time [s]") && format_of(other) == Format::metrica &&
           metrica_team(other) != team;
  });
}

std::vector<fs::path> vests_beside(const fs::path& file) {
  std::vector<fs::path> vests;
  for (const fs::path& other : files_directly_in(file.parent_path())) {
    if (has_table_name(other) && format_of(other) == Format::vests) vests.push_back(other);
  }
  return vests.empty() ? std::vector{file} : vests;
}

MatchFiles::MatchFiles(const fs::path& file) : tracking(file), format(format_of(file)) {
  if (format == Format::unread) refuse_unread_vendor(file);
  metadata = metadata_of(file, format);
  events = events_of(file, format);
  if (format == Format::vests) vests = vests_beside(file);
  if (format == Format::metrica) {
    other_team = other_metrica_team(file);
    if (!other_team)
      throw Refusal(file.string() + ": Metrica's tracking has a file for each team; put the other beside it");
  }
  if (format != Format::wide_table) return;
  roster = file_beside(file, format, [&](const fs::path& other) {
    const std::string name = lower_case(name_of_recording(other));
    return has_table_name(other) && name.ends_with("players") && !name.ends_with("home_players") &&
           !name.ends_with("away_players");
  });
  for (const int team : {0, 1}) {
    players.at(team) = file_beside(file, format, [&](const fs::path& other) {
      return has_table_name(other) &&
             lower_case(name_of_recording(other)).ends_with(team == 0 ? "home_players" : "away_players");
    });
  }
}

}  // namespace understudy::soccer_files
