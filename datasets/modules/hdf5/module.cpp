#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/modules/hdf5/file.hpp"
#include "datasets/modules/hdf5/layouts.hpp"
#include "datasets/modules/modules.hpp"

namespace understudy::hdf5 {
namespace {

namespace fs = std::filesystem;

/// Has `load` read the file in a child process.
void read_hdf5(const fs::path& path, const std::function<void(const Input&, const Send&)>& load,
               const Send& receive) {
  // Many times what a sound file takes, however well it is compressed.
  const std::uintmax_t seconds = 10 + (fs::file_size(path) / 200'000);
  const auto work = [&](const Send& send) {
    try {
      load(Input(path), send);
    } catch (const std::bad_alloc&) {
      throw Refusal(path.string() + ": there is not enough memory to read it");
    }
  };
  if (const Status read = in_child(work, receive, seconds); !read) refuse_damaged(path, read.error().message);
}

void unpack(std::string_view message, auto&... values) {
  Reader reader(message);
  reader(values...);
  if (!reader.finished()) throw Refusal("the HDF5 library gave a garbled answer");
}

/// `known` is the hash of the outline that the file had when it was opened.
void stream_hdf5(const fs::path& path, std::size_t known, const PieceVisitor& visit) {
  const auto load = [&](const Input& file, const Send& send) {
    const RecordingStream stream = load_recording(file);
    if (std::hash<std::string>{}(serialised(stream.outline, stream.lengths)) != known)
      file.refuse("it changed while it was read");
    stream.for_each_piece(
        [&](const Piece& piece) { send(serialised(piece.episode, piece.first, piece.samples)); });
  };
  read_hdf5(path, load, [&](std::string_view message) {
    Piece piece;
    std::vector<Sample> samples;
    unpack(message, piece.episode, piece.first, samples);
    piece.samples = samples;
    visit(piece);
  });
}

Hdf5Module::Opened open_any(const fs::path& path) {
  const auto load = [](const Input& file, const Send& send) {
    if (file.attribute(recording_mark)) {
      const RecordingStream ours = load_recording(file);
      return send(serialised(ours.outline, std::string(), ours.lengths));
    }
    const arrays::Read read = load_foreign(file);
    send(serialised(read.recording, read.notes, std::vector<std::size_t>()));
  };
  Hdf5Module::Opened opened;
  read_hdf5(path, load, [&](std::string_view message) {
    unpack(message, opened.read.recording, opened.read.notes, opened.lengths);
  });
  if (opened.lengths.empty()) return opened;
  const std::size_t known = std::hash<std::string>{}(serialised(opened.read.recording, opened.lengths));
  opened.for_each_piece = [path, known](const PieceVisitor& visit) { stream_hdf5(path, known, visit); };
  return opened;
}

void write_checked(const fs::path& path, const RecordingStream& recording) {
  std::uint64_t written = 0;
  const RecordingStream digested{recording.outline, recording.lengths, [&](const PieceVisitor& visit) {
                                   recording.for_each_piece([&](const Piece& piece) {
                                     add_to_digest(written, piece.samples);
                                     visit(piece);
                                   });
                                 }};
  const auto read_back = [&](const fs::path& temporary) {
    const Input file(temporary);
    const RecordingStream stored = load_recording(file);
    std::uint64_t read = 0;
    stored.for_each_piece([&](const Piece& piece) { add_to_digest(read, piece.samples); });
    if (stored.outline != recording.outline || stored.lengths != recording.lengths || read != written)
      throw Refusal(path.string() + ": cannot write: the file did not read back as it was written");
  };
  write_file(path, [&](Output& file) { store_recording(file, digested); }, read_back);
}

}  // namespace

extern "C" const Hdf5Module* understudy_module() {
  static constexpr Hdf5Module offered{open_any, write_checked, write_minari, write_d4rl};
  return &offered;
}

}  // namespace understudy::hdf5
