#include "datasets/match_files.hpp"

#include <iostream>
#include <set>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/nfl/reading.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy {

using namespace soccer_files;

std::vector<fs::path> matches_in(const std::vector<fs::path>& paths) {
  std::vector<fs::path> matches;
  std::set<fs::path> seen;
  std::set<fs::path> folders_of_vests;
  for (const fs::path& path : paths) {
    std::vector<fs::path> unread;
    bool readable = false;
    for (fs::path file : files_under(path)) {
      const Format format = fs::is_regular_file(file) ? format_of(file) : Format::none;
      if (format == Format::unread) unread.push_back(file);
      if (format == Format::none || format == Format::unread) continue;
      readable = true;
      if (format == Format::metrica && metrica_team(file) == 1)
        file = other_metrica_team(file).value_or(file);
      if (format == Format::vests &&
          !folders_of_vests.insert(fs::canonical(fs::absolute(file).parent_path())).second)
        continue;
      if (seen.insert(fs::canonical(file)).second) matches.push_back(file);
    }
    // A vendor's own files may lie beside the table that was made of them.
    if (!readable && !unread.empty()) matches.push_back(unread.front());
  }
  return matches;
}

void check_all_used(const std::vector<fs::path>& paths, const std::vector<fs::path>& matches,
                    const std::vector<fs::path>& taken) {
  std::set<fs::path> used;
  for (const fs::path& file : taken) used.insert(fs::canonical(file));
  for (const fs::path& match : matches) {
    const MatchFiles files(match);
    for (const auto& file : {std::optional(match), files.other_team, files.metadata, files.events,
                             files.players[0], files.players[1], files.roster}) {
      if (file) used.insert(fs::canonical(*file));
    }
    for (const fs::path& file : files.vests) used.insert(fs::canonical(file));
  }
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw Refusal(path.string() + ": there is no such file or folder");
    bool gives = false;
    std::vector<std::string> left_out;
    for (const fs::path& file : files_under(path)) {
      if (used.contains(fs::canonical(file))) {
        gives = true;
      } else if (has_table_name(file) && type_of(file) == FileType::other && nfl::is_tracking(Table(file))) {
        throw Refusal(formatted("{}: this is football, and {} is soccer; take one sport", file.string(),
                                matches.at(0).string()));
      } else if (has_table_name(file) || has_recording_name(file)) {
        left_out.push_back(file.string());
      }
    }
    if (!gives) {
      throw Refusal(
          formatted("{}: this is no part of a soccer match, and {} is one; leave it out, or take it alone",
                    path.string(), matches.at(0).string()));
    }
    if (!left_out.empty())
      std::cerr << "Left out " << counted(left_out.size(), "file") << " (" << listed(left_out, 3)
                << "): no part of a soccer match\n";
  }
}

Tracking read_match(const fs::path& path, const Progress& progress) {
  const std::vector<fs::path> matches = matches_in({path});
  if (matches.empty())
    throw Refusal(
        path.string() +
        ": this file or folder holds no soccer tracking of a known form; docs/replays.md lists them");
  if (matches.size() > 1) {
    throw Refusal(formatted("{}: it holds {} matches; name one file of {}", path.string(), matches.size(),
                            listed({matches.begin(), matches.end()}, 4)));
  }
  constexpr std::array readers{read_metrica,    read_epts,       read_tracab, read_skillcorner,
                               read_wide_table, read_long_table, read_vests};
  const MatchFiles files(matches[0]);
  RawMatch raw{.file = files.tracking};
  readers.at(static_cast<std::size_t>(files.format) - 1)(files, raw, [&](double done) {
    check_size(raw);
    if (progress) progress(done);
  });
  if (files.events) raw.events = read_events(*files.events);
  Tracking match = normalised(std::move(raw));
  match.sport = Sport::soccer;
  match.game = match.name;
  for (const std::string& note : match.notes) std::cerr << matches[0].string() << ": " << note << '\n';
  return match;
}

}  // namespace understudy
