#include "studies/footage_file.hpp"

#include "datasets/files.hpp"
#include "datasets/format.hpp"
#include "datasets/match_files.hpp"
#include "datasets/refusal.hpp"
#include "datasets/tracking_files.hpp"
#include "sim/editing/editor.hpp"
#include "sim/play/stage.hpp"

namespace understudy {

Footage load_footage(const std::filesystem::path& file, const FootageChoice& choice,
                     const Progress& progress) {
  if (!matches_in({file}).empty()) {
    if (!choice.play.where.empty() || !choice.map.empty())
      throw Refusal(file.string() + ": --play, --where and --map do not apply to a soccer match in 3D");
    return Footage::of(read_match(file, progress));
  }
  if (std::filesystem::is_directory(file) || has_table_name(file))
    return Footage::of(only_play(read_tracking({file}, choice.play, progress).plays, file));
  if (type_of(file) != FileType::other)
    throw Refusal(file.string() + ": only tracking, a play or a clip can be seen in 3D");
  Play play = open_play(file);
  if (!choice.map.empty()) play.map = choice.map.string();
  return at_place(file.string(), [&] {
    return Footage::of(game_named(play.game), stage(play, choice.seed), play.seconds,
                       play.name.empty() ? file.filename().string() : play.name, progress);
  });
}

const TrackedPlay& only_play(const std::vector<TrackedPlay>& plays, const std::filesystem::path& file) {
  if (plays.empty()) throw Refusal(file.string() + ": no usable play matches; check --play and --where");
  if (plays.size() == 1) return plays.front();
  throw Refusal(formatted("{}: {} plays match; pick one, as with --where game={} --play {}", file.string(),
                          plays.size(), plays.front().game, plays.front().id));
}

}  // namespace understudy
