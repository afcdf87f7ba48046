#include "datasets/tracking_files.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

struct Sources {
  std::vector<Table> tracking;
  std::vector<Table> flights;  ///< What follows the throws in `tracking`.
  std::vector<Table> sides;
  std::vector<std::string> others;

  std::vector<std::string> label_columns() const {
    std::vector<std::string> columns;
    for (const auto* tables : {&tracking, &sides}) {
      for (const Table& table : *tables) {
        std::ranges::copy_if(table.columns(), std::back_inserter(columns),
                             [](const auto& name) { return !name.empty() && !nfl::changes_by_frame(name); });
      }
    }
    return columns;
  }
};

Sources sources_in(const std::vector<fs::path>& paths) {
  Sources sources;
  std::set<fs::path> seen;
  std::set<fs::path> folders;
  for (const fs::path& file : files_in(paths)) {
    const bool named = std::ranges::find(paths, file) != paths.end();
    if (type_of(file) != FileType::other) {
      if (named)
        throw Refusal(file.string() + ": this is not tracking; name the league's CSV, TSV or Parquet files");
      sources.others.push_back(file.string());
      continue;
    }
    Table table(file);
    if (nfl::is_after_throws(table)) {
      // A list of the frames to predict has no positions.
      if (find_column(table, {"x"}))
        sources.flights.push_back(std::move(table));
      else
        sources.others.push_back(file.string());
    } else if (nfl::is_tracking(table)) {
      folders.insert(file.parent_path());
      // The league keeps these a folder below their side file.
      if (nfl::is_before_throws(table)) folders.insert(file.parent_path() / "..");
      sources.tracking.push_back(std::move(table));
    } else if (nfl::SideFile::fits(table)) {
      sources.sides.push_back(std::move(table));
    } else if (!named) {
      sources.others.push_back(file.string());
    } else {
      throw Refusal(file.string() +
                    ": this is neither NFL tracking nor one of its side files, since it has no " +
                    "column gameId or nflId; leave it out. Its columns are " + listed(table.columns(), 20));
    }
    seen.insert(fs::canonical(file));
  }
  if (!sources.flights.empty() && std::ranges::none_of(sources.tracking, nfl::is_before_throws)) {
    throw Refusal(sources.flights[0].path().string() +
                  ": it has no column 'club' or 'event'. If it is an output file of the 2026 Big Data Bowl, "
                  "name its input file too");
  }
  for (const Table& table : sources.tracking) {
    const std::optional<fs::path> flights =
        nfl::is_before_throws(table) ? nfl::flights_beside(table.path()) : std::nullopt;
    if (flights && seen.insert(fs::canonical(*flights)).second) sources.flights.emplace_back(*flights);
  }
  if (sources.tracking.empty()) {
    throw Refusal((paths.empty() ? "" : paths.front().string() + ": ") +
                  "there is no tracking here; name a file with the columns gameId, playId, frameId, x and y");
  }
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_directly_in(folder)) {
      if (!nfl::SideFile::is_named_as_one(file) || !seen.insert(fs::canonical(file)).second) continue;
      if (Table table(file); nfl::SideFile::fits(table)) sources.sides.push_back(std::move(table));
    }
  }
  return sources;
}

Result<Tracking> usable_play(nfl::RawPlay raw, const TrackingFilter& filter) {
  Result<Tracking> play = nfl::fill_frames(raw);
  if (!play) return play;
  if (const Status understood = nfl::normalise(*play); !understood) return understood.error();
  for (TrackedPlayer& player : play->players) {
    std::erase_if(player.labels, [&](const auto& label) {
      return std::ranges::none_of(filter.where,
                                  [&](const auto& where) { return where.is_about(label.first); });
    });
  }
  if (std::ranges::any_of(play->players, [&](const auto& player) { return filter.selects(*play, player); })) {
    return play;
  }
  if (!filter.roles.empty() &&
      std::ranges::all_of(play->players, &std::string::empty, &TrackedPlayer::role)) {
    return Error{"the players' positions are not given; put players.csv beside the tracking"};
  }
  return Error{"no player matches --role and --where"};
}

struct Outcome {
  std::string game;
  std::string id;
  Result<Tracking> play;
};

std::vector<Outcome> read_plays(const Table& table, const std::vector<nfl::SideFile>& sides,
                                const nfl::Flights& flights, const TrackingFilter& filter,
                                const Progress& progress) {
  const fs::path folder = fs::canonical(table.path()).parent_path();
  std::vector<Outcome> outcomes;
  for (nfl::RawPlay& raw : nfl::read_raw_plays(table, progress)) {
    if (nfl::is_before_throws(table)) flights.complete(raw);
    // Seasons reuse player ids, so the side files beside this one speak first.
    for (const bool beside : {true, false}) {
      for (const nfl::SideFile& side : sides) {
        if ((side.folder() == folder) == beside) side.join(raw);
      }
    }
    outcomes.push_back({raw.game, raw.id, Error{}});
    outcomes.back().play = usable_play(std::move(raw), filter);
  }
  if (outcomes.empty()) throw Refusal(table.path().string() + ": the table has a header but no rows");
  return outcomes;
}

}  // namespace

void LeftOut::add(const std::string& reason, const std::string& game, const std::string& play) {
  by_reason[reason].push_back(game + "/" + play);
}

std::size_t LeftOut::count() const {
  std::size_t plays = 0;
  for (const auto& [reason, ids] : by_reason) plays += ids.size();
  return plays;
}

std::string LeftOut::report() const {
  std::string text;
  for (const auto& [reason, ids] : by_reason) {
    text += "Left out " + counted(ids.size(), "play") + " (" + listed(ids, 3) + "): " + reason + "\n";
  }
  if (files.empty()) return text;
  return text + "Left out " + counted(files.size(), "file") + " (" + listed(files, 3) +
         "): not NFL tracking\n";
}

TrackingSet read_tracking(const std::vector<fs::path>& paths, const TrackingFilter& filter,
                          const Progress& progress) {
  const Sources sources = sources_in(paths);
  filter.check(sources.label_columns());
  std::vector<nfl::SideFile> sides;
  sides.reserve(sources.sides.size());
  for (const Table& table : sources.sides) sides.emplace_back(table, filter);
  const nfl::Flights flights(sources.flights);

  const std::size_t files = sources.tracking.size();
  std::vector<std::vector<Outcome>> outcomes(files);
  std::vector<double> shares(files);
  std::mutex mutex;
  parallel_for(files, 0, [&](std::size_t file) {
    outcomes[file] = read_plays(sources.tracking[file], sides, flights, filter, [&](double share) {
      const std::scoped_lock lock(mutex);
      shares[file] = share;
      if (progress) progress(std::reduce(shares.begin(), shares.end()) / static_cast<double>(files));
    });
  });

  TrackingSet set{.left_out = {.files = sources.others}};
  std::set<std::pair<std::string, std::string>> seen;
  for (std::vector<Outcome>& of_file : outcomes) {
    for (auto& [game, id, play] : of_file) {
      if (play && !seen.emplace(game, id).second) play = Error{"an earlier file has the same play"};
      if (play) {
        set.plays.push_back(*std::move(play));
      } else {
        set.left_out.add(play.error().message, game, id);
      }
    }
  }
  return set;
}

const Tracking& TrackingSet::only(const fs::path& file) const {
  if (plays.empty()) throw Refusal(file.string() + ": no usable play matches; check --where");
  if (plays.size() == 1) return plays.front();
  throw Refusal(formatted("{}: {} plays match; pick one, as with --where game={} --where play={}",
                          file.string(), plays.size(), plays.front().game, plays.front().id));
}

}  // namespace understudy
