#include "datasets/recording_file.hpp"

#include <algorithm>
#include <iostream>

#include <sys/file.h>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/hdf5/child.hpp"
#include "datasets/hdf5/layouts.hpp"
#include "datasets/unread_formats.hpp"
#include "learner/policy.hpp"
#include "recorder/journal_reader.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

void check(const Recording& recording, const std::string& place) {
  if (const Status fits = recording.check(); !fits) throw Refusal(place + ": " + fits.error().message);
}

void name_episodes(Recording& recording, const fs::path& path) {
  for (Episode& episode : recording.episodes) {
    if (episode.recording.empty()) episode.recording = name_of_recording(path);
  }
}

RecordingStream checked(arrays::Read read, const fs::path& path) {
  check(read.recording, path.string());
  name_episodes(read.recording, path);
  std::cerr << read.notes;
  return stream_of(std::move(read.recording));
}

/// Has `load` read the file in a child process.
void read_hdf5(const fs::path& path, const std::function<void(const hdf5::Input&, const hdf5::Send&)>& load,
               const hdf5::Send& receive) {
  // Many times what a sound file takes, however well it is compressed.
  const std::uintmax_t seconds = 10 + (fs::file_size(path) / 200'000);
  const auto work = [&](const hdf5::Send& send) {
    try {
      load(hdf5::Input(path), send);
    } catch (const std::bad_alloc&) {
      throw Refusal(path.string() + ": there is not enough memory to read it");
    }
  };
  const Status read = hdf5::in_child(work, receive, seconds);
  if (read) return;
  throw Refusal(path.string() + ": the file is damaged or cut short (" + read.error().message +
                "); copy or record it again");
}

std::string packed(const auto&... values) {
  Writer writer;
  writer(values...);
  return std::move(writer.bytes);
}

void unpack(std::string_view message, auto&... values) {
  Reader reader(message);
  reader(values...);
  if (!reader.finished()) throw Refusal("the HDF5 library gave a garbled answer");
}

arrays::Read load_foreign(const hdf5::Input& file) {
  if (hdf5::is_d4rl(file)) return {hdf5::load_d4rl(file)};
  if (hdf5::is_minari(file)) return hdf5::load_minari(file);
  if (hdf5::is_robomimic(file)) return hdf5::load_robomimic(file);
  if (hdf5::is_d3rlpy(file)) return hdf5::load_d3rlpy(file);
  file.refuse(
      "this HDF5 file is neither a recording nor in D4RL's layout, which has the datasets 'observations' and "
      "'actions' at its root, nor Minari's, robomimic's or d3rlpy's; it holds " +
      (file.members().empty() ? "nothing" : listed(file.members(), 10)));
}

/// `known` is the hash of the outline that the file had when it was opened.
void stream_hdf5(const fs::path& path, std::size_t known, const PieceVisitor& visit) {
  const auto load = [&](const hdf5::Input& file, const hdf5::Send& send) {
    const RecordingStream stream = hdf5::load_recording(file);
    if (std::hash<std::string>{}(packed(stream.outline, stream.lengths)) != known)
      file.refuse("it changed while it was read");
    stream.for_each_piece(
        [&](const Piece& piece) { send(packed(piece.episode, piece.first, piece.samples)); });
  };
  read_hdf5(path, load, [&](std::string_view message) {
    Piece piece;
    std::vector<Sample> samples;
    unpack(message, piece.episode, piece.first, samples);
    piece.samples = samples;
    visit(piece);
  });
}

RecordingStream open_hdf5(const fs::path& path) {
  const auto load = [](const hdf5::Input& file, const hdf5::Send& send) {
    if (file.attribute(hdf5::recording_mark)) {
      const RecordingStream ours = hdf5::load_recording(file);
      return send(packed(ours.outline, std::string(), ours.lengths));
    }
    const arrays::Read read = load_foreign(file);
    send(packed(read.recording, read.notes, std::vector<std::size_t>()));
  };
  arrays::Read read;
  std::vector<std::size_t> lengths;
  read_hdf5(path, load,
            [&](std::string_view message) { unpack(message, read.recording, read.notes, lengths); });
  if (lengths.empty()) return checked(std::move(read), path);

  const std::size_t known = std::hash<std::string>{}(packed(read.recording, lengths));
  return {checked(std::move(read), path).outline, std::move(lengths),
          [path, known](const PieceVisitor& visit) { stream_hdf5(path, known, visit); }};
}

/// Episodes that were recorded at once lie mixed. Each pass hands on one as it comes, and holds as many of
/// the next as fit in a few megabytes.
void stream_journal(const JournalReader& journal, const PieceVisitor& visit) {
  const std::size_t most = samples_at_once(journal.outline.schema);
  const std::vector<std::size_t>& lengths = journal.lengths;
  for (std::size_t from = 0, to = 0; from < lengths.size(); from = to) {
    ++to;
    for (std::size_t room = 4 * most; to < lengths.size() && lengths[to] <= room; ++to) room -= lengths[to];
    std::vector<std::vector<Sample>> held(to - from);
    std::size_t handed_on = 0;
    must(journal.read(from, to, [&](std::size_t episode, Sample sample) {
      held[episode - from].push_back(std::move(sample));
      if (held[0].size() < most) return;
      visit({from, std::exchange(handed_on, handed_on + most), held[0]});
      held[0].clear();
    }));
    for (std::size_t episode = from; episode < to; ++episode)
      visit({episode, std::exchange(handed_on, 0), held[episode - from]});
  }
}

RecordingStream open_journal(const fs::path& path) {
  const auto journal = std::make_shared<const JournalReader>(must(JournalReader::open(path)));
  if (journal->torn_bytes > 0) {
    std::cerr << path.string() << ": left out " << counted(journal->torn_bytes, "byte")
              << " of a last record that was cut short\n";
  }
  return {journal->outline, journal->lengths,
          [journal](const PieceVisitor& visit) { stream_journal(*journal, visit); }};
}

/// Held from checking that a name is free until it is written, so that no two writers both find it so.
StdioFile lock_folder_of(const fs::path& path) {
  StdioFile folder = open_stdio(fs::absolute(path).parent_path(), "r");
  if (folder) flock(fileno(folder.get()), LOCK_EX);
  return folder;
}

}  // namespace

void write_recording(const fs::path& path, const RecordingStream& recording, Force force) {
  const StdioFile lock = lock_folder_of(path);
  must(check_replacing(path, {}, force));
  std::uint64_t written = 0;
  RecordingStream named{recording.outline, recording.lengths, [&](const PieceVisitor& visit) {
                          recording.for_each_piece([&](const Piece& piece) {
                            add_to_digest(written, piece.samples);
                            visit(piece);
                          });
                        }};
  name_episodes(named.outline, path);
  const auto read_back = [&](const fs::path& temporary) {
    const hdf5::Input file(temporary);
    const RecordingStream stored = hdf5::load_recording(file);
    std::uint64_t read = 0;
    stored.for_each_piece([&](const Piece& piece) { add_to_digest(read, piece.samples); });
    if (stored.outline != named.outline || stored.lengths != named.lengths || read != written)
      throw Refusal(path.string() + ": cannot write: the file did not read back as it was written");
  };
  hdf5::write_file(path, [&](hdf5::Output& file) { hdf5::store_recording(file, named); }, read_back);
}

void write_recording(const fs::path& path, const Recording& recording, Force force) {
  check(recording, path.string() + ": cannot write");
  write_recording(path, stream_of(recording), force);
}

RecordingStream open_recording(const fs::path& path, bool unshifted) {
  const FileType type = type_of(path);
  if (type == FileType::hdf5) return open_hdf5(path);
  if (type == FileType::journal) return open_journal(path);
  if (type == FileType::policy) {
    const Policy policy = must(Policy::load(path));
    if (policy.is_shipped() && policy.sample_count() == 0)
      throw Refusal(path.string() +
                    ": a shipped policy holds no samples; use the policy that it was made from");
    return checked({policy.teaching()}, path);
  }
  if (type == FileType::minari_tables) return checked(arrays::read_minari_tables(path), path);
  if (type == FileType::unity) return checked(arrays::read_unity(path, unshifted), path);
  if (type == FileType::godot) return checked(arrays::read_godot(path), path);
  refuse_unread_format(path);
  throw Refusal(path.string() + (fs::is_empty(path)
                                     ? ": the file is empty"
                                     : ": this is not a recording or a journal, or its start is damaged"));
}

Recording read_recording(const fs::path& path, bool unshifted) {
  return collected(open_recording(path, unshifted));
}

}  // namespace understudy
