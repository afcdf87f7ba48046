#include "datasets/recording_file.hpp"

#include <iostream>

#include <sys/file.h>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/modules/modules.hpp"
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

RecordingStream open_hdf5(const fs::path& path) {
  auto [read, lengths, for_each_piece] = loaded<Hdf5Module>().open(path);
  RecordingStream whole = checked(std::move(read), path);
  if (lengths.empty()) return whole;
  return {std::move(whole.outline), std::move(lengths), std::move(for_each_piece)};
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
  RecordingStream named{recording.outline, recording.lengths, std::cref(recording.for_each_piece)};
  name_episodes(named.outline, path);
  loaded<Hdf5Module>().write(path, named);
}

void write_recording(const fs::path& path, const Recording& recording, Force force) {
  check(recording, path.string() + ": cannot write");
  write_recording(path, stream_of(recording), force);
}

RecordingStream open_recording(const fs::path& path, bool unshifted) {
  const FileType type = type_of(path);
  if (type == FileType::hdf5) return open_hdf5(path);
  if (type == FileType::journal) return open_journal(path);
  if (type == FileType::policy) return checked({load_taught_policy(path).teaching()}, path);
  if (type == FileType::minari_tables) return checked(arrays::read_minari_tables(path), path);
  if (type == FileType::unity) return checked(loaded<UnityModule>().read(path, unshifted), path);
  if (type == FileType::godot) return checked(arrays::read_godot(path), path);
  refuse_unread_format(path);
  throw Refusal(path.string() + (fs::is_empty(path)
                                     ? ": the file is empty"
                                     : ": this is not a recording or a journal, or its start is damaged"));
}

Recording read_recording(const fs::path& path) {
  return collected(open_recording(path));
}

Policy load_taught_policy(const fs::path& file) {
  Policy policy = must(Policy::load(file));
  if (policy.is_shipped() && policy.sample_count() == 0)
    throw Refusal(file.string() +
                  ": a shipped policy holds no samples; use the policy that it was made from");
  return policy;
}

}  // namespace understudy
