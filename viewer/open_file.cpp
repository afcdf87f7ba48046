#include "viewer/open_file.hpp"

#include "datasets/files.hpp"
#include "datasets/match_files.hpp"
#include "datasets/nfl/columns.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "sim/editing/editor.hpp"
#include "sim/editing/library.hpp"
#include "sim/play/stage.hpp"
#include "viewer/playback/pages.hpp"
#include "viewer/playbook/pages.hpp"
#include "viewer/policy/policy_page.hpp"
#include "viewer/recording/recording_page.hpp"
#include "viewer/replay/replay_page.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<Page> open_play_or_clip(const fs::path& file, const Progress& progress) {
  constexpr double longest_tracked_play = 30;
  const Play play = open_play(file);
  if (play.ball.track.empty() || play.seconds <= longest_tracked_play) return play_page(play, file);
  return clip_page({game_named(play.game), stage(play), play.seconds, progress}, file.filename().string());
}

std::unique_ptr<Page> open_tracking(const fs::path& path, const Progress& progress) {
  if (!fs::is_directory(path) && !nfl::is_tracking(Table(path))) {
    throw Refusal(path.string() +
                  ": this table is not tracking; make a recording of it with 'understudy import'");
  }
  return tracking_page(read_tracking({path}, {}, progress),
                       (path.has_filename() ? path : path.parent_path()).filename().string());
}

}  // namespace

std::unique_ptr<Page> open_file(const fs::path& file, const Progress& progress) {
  if (fs::is_directory(file) && is_playbook(file)) return library_page(file);
  if (!matches_in({file}).empty()) return replay_page(Footage::of(read_match(file, progress)));
  if (fs::is_directory(file)) return open_tracking(file, progress);
  const FileType type = type_of(file);
  const std::string ending = lower_case(file.extension().string());
  if (type == FileType::policy || (type == FileType::other && ending == ".policy"))
    return policy_page(must(Policy::load(file)), file);
  if (type != FileType::other || has_recording_name(file)) return recording_page(read_recording(file), file);
  if (ending == ".json") return open_play_or_clip(file, progress);
  if (has_table_name(file)) return open_tracking(file, progress);
  throw Refusal(file.string() + ": this is not a policy, recording, journal, play or tracking file");
}

void browse_for_any_file(Desk& desk) {
  desk.browse({"Open",
               Browse::For::opening,
               {".policy", ".h5", ".hdf5", ".journal", ".json", ".csv", ".tsv", ".gz", ".parquet", ".dat",
                ".txt", ".jsonl"},
               {},
               [&desk](const fs::path& file) { desk.open(file); }});
}

}  // namespace understudy::viewer
