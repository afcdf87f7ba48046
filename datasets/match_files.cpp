#include "datasets/match_files.hpp"

#include <iostream>
#include <set>

#include "datasets/files.hpp"
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/text.hpp"

namespace understudy {

using namespace soccer_files;

std::vector<fs::path> matches_in(const std::vector<fs::path>& paths) {
  std::vector<fs::path> matches;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    for (fs::path file : fs::is_directory(path) ? files_under(path) : std::vector{path}) {
      const Format format = fs::is_regular_file(file) ? format_of(file) : Format::none;
      if (format == Format::metrica && metrica_team(file) == 1)
        file = other_metrica_team(file).value_or(file);
      if (format != Format::none && seen.insert(fs::canonical(file)).second) matches.push_back(file);
    }
  }
  return matches;
}

TrackedMatch read_match(const fs::path& path, const Progress& progress) {
  const std::vector<fs::path> matches = matches_in({path});
  if (matches.empty())
    throw Refusal(
        path.string() +
        ": this file or folder holds no soccer tracking of a known form; docs/replays.md lists them");
  if (matches.size() > 1) {
    throw Refusal(formatted("{}: it holds {} matches; name one file of {}", path.string(), matches.size(),
                            listed({matches.begin(), matches.end()}, 4)));
  }
  constexpr std::array readers{read_metrica,     read_epts,       read_tracab,
                               read_skillcorner, read_wide_table, read_long_table};
  RawMatch raw = readers[static_cast<std::size_t>(format_of(matches[0])) - 1](matches[0], progress);
  raw.events = events_beside(matches[0]);
  TrackedMatch match = normalised(std::move(raw));
  for (const std::string& note : match.notes) std::cerr << matches[0].string() << ": " << note << '\n';
  return match;
}

}  // namespace understudy
