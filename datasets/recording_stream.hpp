#pragma once

#include <functional>
#include <span>

#include "core/episode.hpp"

namespace understudy {

/// Samples that follow each other in one episode. They are valid while the piece is being visited.
struct Piece {
  std::size_t episode = 0;
  std::size_t first = 0;  ///< Samples of the episode before these.
  std::span<Sample> samples;
};

using PieceVisitor = std::function<void(const Piece&)>;

/// A checked recording whose samples need not fit in memory.
struct RecordingStream {
  Recording outline;                 ///< Its episodes have no samples.
  std::vector<std::size_t> lengths;  ///< Of those episodes.
  /// Visits every sample in order, and refuses damage as it meets it. It may be called again, unless a
  /// visitor changed the samples.
  std::function<void(const PieceVisitor&)> for_each_piece;

  std::size_t sample_count() const;
};

/// How many samples take a few megabytes.
std::size_t samples_at_once(const Schema& schema);

/// The recording must pass its check.
RecordingStream stream_of(Recording recording);
Recording collected(RecordingStream stream);

/// Drops the episodes that are not marked.
void keep_only(RecordingStream& stream, const std::vector<bool>& kept);

/// Folds samples into a hash, so that runs of them can be compared without holding either.
void add_to_digest(std::uint64_t& digest, std::span<const Sample> samples);

}  // namespace understudy
