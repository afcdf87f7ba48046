#pragma once

#include <cstdint>
#include <filesystem>

namespace understudy {

enum class FileKind : std::uint8_t {
  policy,
  recording,  ///< Ours, a journal, or another tool's demonstrations.
  table,      ///< Of samples, or of NFL tracking.
  folder,     ///< Of such tables and recordings.
  match,      ///< Soccer tracking, as a file or a folder.
  play,
  practice_plan,
  playbook,  ///< A folder that holds more plays than tables.
  map,
  motion,
  schema,
  goals,
  experiment,
  team,
  unknown
};

/// The one place that says what a path holds. A damaged file is known by its name, so that its own reader
/// refuses it.
FileKind kind_of(const std::filesystem::path& path);

}  // namespace understudy
