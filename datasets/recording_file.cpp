#include "datasets/recording_file.hpp"

#include <algorithm>
#include <iostream>

#include "core/archive.hpp"
#include "datasets/files.hpp"
#include "datasets/hdf5/child.hpp"
#include "datasets/hdf5/layouts.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "recorder/journal.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

/// Many times what a sound file takes, however well it is compressed.
std::uintmax_t seconds_to_read(const fs::path& path) {
  return 10 + (fs::file_size(path) / 200'000);
}

arrays::Read load_hdf5(const fs::path& path) {
  const hdf5::Input file(path);
  if (file.attribute(hdf5::recording_mark)) return {hdf5::load_recording(file)};
  if (hdf5::is_d4rl(file)) return {hdf5::load_d4rl(file)};
  if (hdf5::is_minari(file)) return hdf5::load_minari(file);
  if (hdf5::is_robomimic(file)) return hdf5::load_robomimic(file);
  file.refuse(
      "this HDF5 file is neither a recording nor in D4RL's layout, which has the datasets 'observations' and "
      "'actions' at its "
      "root, nor Minari's or robomimic's; it holds " +
      (file.members().empty() ? "nothing" : listed(file.members(), 10)));
}

arrays::Read read_hdf5(const fs::path& path) {
  const auto load = [&] {
    const arrays::Read read = load_hdf5(path);
    Writer writer;
    writer(read.recording, read.notes);
    return std::move(writer.bytes);
  };
  const Result<std::string> bytes = hdf5::in_child(load, seconds_to_read(path));
  const std::string damaged = path.string() + ": the file is damaged or cut short";
  if (!bytes) throw Refusal(damaged + " (" + bytes.error().message + "); copy or record it again");
  arrays::Read read;
  Reader reader(*bytes);
  reader(read.recording, read.notes);
  if (!reader.finished()) throw Refusal(damaged + "; copy or record it again");
  return read;
}

Recording checked(arrays::Read read, const fs::path& path) {
  if (const Status fits = read.recording.check(); !fits)
    throw Refusal(path.string() + ": " + fits.error().message);
  for (Episode& episode : read.recording.episodes) {
    if (episode.recording.empty()) episode.recording = name_of_recording(path);
  }
  std::cerr << read.notes;
  return std::move(read.recording);
}

bool reads_back(const fs::path& path, const Recording& written) {
  Recording read = hdf5::load_recording(hdf5::Input(path));
  for (std::size_t index = 0; index < std::min(read.episodes.size(), written.episodes.size()); ++index) {
    if (written.episodes[index].recording.empty()) read.episodes[index].recording.clear();
  }
  return read == written;
}

}  // namespace

void write_recording(const fs::path& path, const Recording& recording) {
  const std::string cannot = path.string() + ": cannot write: ";
  if (const Status fits = recording.check(); !fits) throw Refusal(cannot + fits.error().message);
  hdf5::write_file(
      path, [&](hdf5::Output& file) { hdf5::store_recording(file, recording, name_of_recording(path)); },
      [&](const fs::path& written) {
        if (!reads_back(written, recording))
          throw Refusal(cannot + "the file did not read back as it was written");
      });
}

Recording read_recording(const fs::path& path, bool unshifted) {
  const FileType type = type_of(path);
  if (type == FileType::hdf5) return checked(read_hdf5(path), path);
  if (type == FileType::unity) return checked(arrays::read_unity(path, unshifted), path);
  if (type == FileType::godot) return checked(arrays::read_godot(path), path);
  if (type != FileType::journal) {
    throw Refusal(path.string() + (fs::is_empty(path) ? ": the file is empty"
                                   : type == FileType::policy
                                       ? ": this is a policy; name a recording"
                                       : ": this is not a recording or a journal, or its start is damaged"));
  }
  JournalContents journal = must(read_journal(path));
  if (journal.torn_bytes > 0) {
    std::cerr << path.string() << ": left out " << counted(journal.torn_bytes, "byte")
              << " of a last record that was cut short\n";
  }
  return std::move(journal.recording);
}

}  // namespace understudy
