
#include "common/refusal.hpp"
#include "common/text.hpp"
#include "core/file.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/files.hpp"
#include "datasets/match_files.hpp"
#include "datasets/nfl/reading.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/tracking_files.hpp"
#include "engine/play/stage.hpp"
#include "engine/playback.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/editor.hpp"
#include "recorder/journal.hpp"
#include "viewer/pages.hpp"
#include "viewer/replay/replay_page.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<Page> open_play_or_clip(const fs::path& file, const Progress& progress) {
  constexpr double longest_tracked_play = 30;
  const Play play = open_play(file);
  if (!play.team_plays.empty()) return team_page(play, file);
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

bool is_journal(const fs::path& file) {
  const Result<std::string> start = read_file(file, journal_magic.size());
  if (start && start->size() == journal_magic.size()) return *start == journal_magic;
  return lower_case(file.extension().string()) == ".journal";
}

std::unique_ptr<Page> open_file(const fs::path& file, const Progress& progress) {
  if (is_journal(file)) return live_page(file, {}, false, progress);
  const FileKind kind = kind_of(file);
  if (kind == FileKind::playbook) return library_page(file);
  if (kind == FileKind::practice_plan) return practice_page(file);
  if (kind == FileKind::match) return replay_page(Footage::of(read_match(file, progress)));
  if (kind == FileKind::folder || kind == FileKind::table) return open_tracking(file, progress);
  if (kind == FileKind::policy) return policy_page(must(Policy::load(file)), file);
  if (kind == FileKind::recording) return recording_page(read_recording(file), file);
  if (kind == FileKind::play) return open_play_or_clip(file, progress);
  throw Refusal(file.string() + ": this is not a policy, recording, journal, play or tracking file");
}

void browse_for_any_file(Desk& desk) {
  desk.choose_file("Open",
                   {".policy", ".h5", ".hdf5", ".journal", ".json", ".csv", ".tsv", ".gz", ".parquet", ".dat",
                    ".txt", ".jsonl"},
                   [&desk](const fs::path& file) { desk.open(file); });
}

}  // namespace understudy::viewer
