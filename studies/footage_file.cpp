#include "studies/footage_file.hpp"

#include "common/refusal.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/match_files.hpp"
#include "datasets/tracking_files.hpp"
#include "engine/play/stage.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/sharing/film.hpp"

namespace understudy {

Footage load_footage(const std::filesystem::path& file, const FootageChoice& choice,
                     const Progress& progress) {
  const FileKind kind = kind_of(file);
  if (kind == FileKind::match) {
    if (!choice.play.where.empty() || !choice.map.empty())
      throw Refusal(file.string() + ": --play, --where and --map do not apply to a soccer match in 3D");
    return Footage::of(read_match(file, progress));
  }
  if (kind == FileKind::folder || kind == FileKind::playbook || kind == FileKind::table)
    return Footage::of(read_tracking({file}, choice.play, progress).only(file));
  if (kind == FileKind::policy || kind == FileKind::recording)
    throw Refusal(file.string() + ": only tracking, a play or a clip can be seen in 3D");
  Play play = open_play(file);
  if (!choice.map.empty()) play.map = choice.map.string();
  if (play.name.empty()) play.name = file.filename().string();
  return at_place(file.string(), [&] { return footage_of(Rehearsal(play), choice.seed, progress); });
}

}  // namespace understudy
