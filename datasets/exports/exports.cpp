#include "datasets/exports/exports.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "datasets/modules/modules.hpp"

namespace understudy::exports {

std::string write(const Recording& recording, Format format, const std::filesystem::path& path, Force force) {
  const Recording taught = teachers_part(recording);
  if (taught.episodes.empty()) throw Refusal(path.string() + ": there is no sample of a teacher's to write");
  std::string notes;
  const auto note = [&](bool applies, const std::string& words) {
    notes += applies ? path.string() + ": " + words + "\n" : "";
  };
  const auto any_episode = [&](const auto& holds) { return std::ranges::any_of(taught.episodes, holds); };
  const std::size_t own = recording.sample_count() - taught.sample_count();
  note(own > 0, "left out " + counted(own, "sample") + " that a policy drove");
  note(any_episode([](const Episode& episode) {
         return std::ranges::any_of(episode.samples,
                                    [](const Sample& s) { return s.correction || s.weight != 1; });
       }),
       "the format has no place for weights or correction marks");
  if (format == Format::csv || format == Format::parquet) {
    write_table(taught, format, path, force);
    note(true, "its schema is in " + schema_beside(path).string() + ", which 'import' reads with it");
    return notes;
  }
  for (const auto& file : {path, path / "data/main_data.hdf5", path / "data/metadata.json"})
    must(check_replacing(file, {}, force));
  const auto& hdf5 = loaded<Hdf5Module>();
  (format == Format::minari ? hdf5.write_minari : hdf5.write_d4rl)(taught, path);
  note(taught.schema.sensors().size() + taught.schema.actuators().size() > 2,
       "flattened the sensors and actuators into one array each, whose columns the file names");
  note(any_episode([](const Episode& episode) { return episode.final_situation.empty(); }),
       "repeated an episode's last situation where its final one is unknown");
  return notes;
}

}  // namespace understudy::exports
