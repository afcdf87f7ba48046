#include "datasets/recording_stream.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "core/archive.hpp"

namespace understudy {

std::size_t RecordingStream::sample_count() const {
  return std::reduce(lengths.begin(), lengths.end());
}

std::size_t samples_at_once(const Schema& schema) {
  constexpr std::size_t overhead = 32;  // What a bare Sample takes, in values.
  return std::max<std::size_t>(64, (1 << 20) / (overhead + schema.fixed_size() + schema.action_size()));
}

RecordingStream stream_of(Recording recording) {
  RecordingStream stream{std::move(recording)};
  const auto held = std::make_shared<std::vector<std::vector<Sample>>>();
  for (Episode& episode : stream.outline.episodes) {
    stream.lengths.push_back(episode.samples.size());
    held->push_back(std::exchange(episode.samples, {}));
  }
  stream.for_each_piece = [held](const PieceVisitor& visit) {
    for (std::size_t episode = 0; episode < held->size(); ++episode) visit({episode, 0, (*held)[episode]});
  };
  return stream;
}

Recording collected(RecordingStream stream) {
  stream.for_each_piece([&](const Piece& piece) {
    std::vector<Sample>& samples = stream.outline.episodes[piece.episode].samples;
    samples.reserve(stream.lengths[piece.episode]);
    std::ranges::move(piece.samples, std::back_inserter(samples));
  });
  return std::move(stream.outline);
}

void keep_only(RecordingStream& stream, const std::vector<bool>& kept) {
  std::vector<Episode> episodes = std::exchange(stream.outline.episodes, {});
  const std::vector<std::size_t> lengths = std::exchange(stream.lengths, {});
  std::vector<std::size_t> places;
  for (std::size_t episode = 0; episode < episodes.size(); ++episode) {
    places.push_back(stream.lengths.size());
    if (!kept[episode]) continue;
    stream.outline.episodes.push_back(std::move(episodes[episode]));
    stream.lengths.push_back(lengths[episode]);
  }
  stream.for_each_piece = [all = std::move(stream.for_each_piece), kept, places](const PieceVisitor& visit) {
    all([&](const Piece& piece) {
      if (kept[piece.episode]) visit({places[piece.episode], piece.first, piece.samples});
    });
  };
}

void add_to_digest(std::uint64_t& digest, std::span<const Sample> samples) {
  Writer writer;
  for (const Sample& sample : samples) {
    writer.bytes.clear();
    writer(digest, sample);
    digest = std::hash<std::string>{}(writer.bytes);
  }
}

}  // namespace understudy
