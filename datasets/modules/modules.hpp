#pragma once

#include "core/module.hpp"
#include "datasets/arrays/arrays.hpp"
#include "datasets/recording_stream.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/table/writing.hpp"

// What each folder here offers, by way of `loaded`.
namespace understudy {

struct Hdf5Module {
  static constexpr const char *name = "hdf5", *need = "a recording or other HDF5 file needs the HDF5 library";

  /// Another tool's file is read whole. Of our own, `read` has the outline and the rest has the samples.
  struct Opened {
    arrays::Read read;
    std::vector<std::size_t> lengths;
    std::function<void(const PieceVisitor&)> for_each_piece;
  };

  Opened (*open)(const std::filesystem::path& path);
  void (*write)(const std::filesystem::path& path, const RecordingStream& recording);
  void (*write_minari)(const Recording& recording, const std::filesystem::path& folder);
  void (*write_d4rl)(const Recording& recording, const std::filesystem::path& path);
};

/// Parquet, and Arrow's own files.
struct ArrowModule {
  static constexpr const char *name = "arrow", *need = "a Parquet or Arrow file needs Apache Arrow";

  TableLayout (*layout)(const std::filesystem::path& path);
  void (*read)(const Table& table, const CellSink& sink);
  Status (*write_parquet)(const std::vector<TableColumn>& columns, const std::filesystem::path& path);
};

struct UnityModule {
  static constexpr const char *name = "unity", *need = "an ML-Agents demonstration needs Protobuf";

  arrays::Read (*read)(const std::filesystem::path& path, bool unshifted);
};

}  // namespace understudy
