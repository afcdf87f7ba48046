#include "recorder/journal.hpp"

#include <cmath>
#include <limits>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/file.h>
#endif

#include "core/archive.hpp"
#include "core/file.hpp"
#include "recorder/journal_reader.hpp"
#include "recorder/synced_file.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

constexpr double forever = std::numeric_limits<double>::infinity();

/// Two writers would interleave their records.
bool lock_for_writing(std::FILE* file) {
#ifndef _WIN32
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0;
#else
  // A lock here also bars readers, so it is on a byte far past the end.
  return LockFile(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))), 0, 1 << 30, 1, 0) != 0;
#endif
}

}  // namespace

struct Journal::State {
  Schema schema;
  std::shared_ptr<SyncedFile> file;

  std::mutex mutex;
  std::vector<double> latest_time;  ///< For each episode.

  /// The caller holds `mutex`.
  template <class... T>
  Status push(JournalRecord type, Handle episode, const T&... values) {
    if (episode >= latest_time.size()) return Error{"the episode was never begun"};
    return file->append(block_after("", type, episode, values...));
  }
};

Journal::Journal(std::unique_ptr<State> state) : state_(std::move(state)) {}

Journal::~Journal() {
  state_->file->close();
}

Result<std::unique_ptr<Journal>> Journal::open(const fs::path& path, const Schema& schema,
                                               const Labels& labels) {
  StdioFile file = open_stdio(path, "ab");
  if (!file) return file_error(path, "write");
  if (!lock_for_writing(file.get()))
    return Error{path.string() + ": another recorder is writing to it", ErrorCode::in_use};
  const std::string header = block_after(journal_magic, journal_version, schema, labels);
  const Result<std::string> start = read_file(path, header.size() + 1);
  if (!start) return start.error();

  auto state = std::make_unique<State>();
  std::uint64_t whole_bytes = 0;
  const bool is_new = header.starts_with(*start);
  if (!is_new) {
    const Result<JournalReader> earlier = JournalReader::open(path);
    if (!earlier) return earlier.error();
    if (earlier->outline.schema != schema) {
      return Error{path.string() + ": it was recorded with another schema; record to a new file",
                   ErrorCode::other_schema};
    }
    whole_bytes = earlier->whole_bytes;
    state->latest_time.assign(earlier->episodes_begun, forever);
  }
  std::error_code failure;
  fs::resize_file(path, whole_bytes, failure);
  if (failure) return Error{path.string() + ": cannot write: " + failure.message(), ErrorCode::file};

  if (is_new && !write_and_sync(file.get(), header)) return file_error(path, "write");
  if (const Status named = sync_name(path); !named) return named.error();
  const Result<std::shared_ptr<SyncedFile>> synced = SyncedFile::make(path, std::move(file));
  if (!synced) return synced.error();
  state->schema = schema;
  state->file = *synced;
  return std::unique_ptr<Journal>(new Journal(std::move(state)));
}

const Schema& Journal::schema() const {
  return state_->schema;
}

Sink::Handle Journal::begin(std::string id, Labels labels) {
  const std::scoped_lock lock(state_->mutex);
  const auto handle = static_cast<Handle>(state_->latest_time.size());
  state_->latest_time.push_back(-forever);
  // A failed disk is reported by the next call that returns a Status.
  static_cast<void>(state_->push(JournalRecord::begin, handle, id, labels));
  return handle;
}

Status Journal::add(Handle episode, Sample sample) {
  if (Status fits = check_sample(schema(), sample); !fits) return fits;
  const std::scoped_lock lock(state_->mutex);
  if (episode < state_->latest_time.size()) {
    if (sample.time < state_->latest_time[episode]) return Error{"time went backwards within an episode"};
    state_->latest_time[episode] = sample.time;
  }
  return state_->push(JournalRecord::sample, episode, sample);
}

Status Journal::end(Handle episode, Ending ending, Values final_situation) {
  if (!final_situation.empty()) {
    if (Status fits = schema().check_situation(final_situation); !fits) return fits;
  }
  const std::scoped_lock lock(state_->mutex);
  return state_->push(JournalRecord::end, episode, ending, final_situation);
}

Status Journal::rewind(Handle episode, double time) {
  if (std::isnan(time)) return Error{"cannot rewind to a time that is not a number"};
  const std::scoped_lock lock(state_->mutex);
  if (episode < state_->latest_time.size())
    state_->latest_time[episode] = std::min(state_->latest_time[episode], time);
  return state_->push(JournalRecord::rewind, episode, time);
}

Status Journal::trim(Handle episode, double from, double to) {
  if (!(from <= to)) return Error{"a trimmed span must start before it ends"};
  const std::scoped_lock lock(state_->mutex);
  return state_->push(JournalRecord::trim, episode, from, to);
}

Status Journal::remove(Handle episode) {
  return trim(episode, -forever, forever);
}

Status Journal::sync() {
  return state_->file->sync();
}

Result<JournalContents> read_journal(const fs::path& path) {
  const Result<JournalReader> journal = JournalReader::open(path);
  if (!journal) return journal.error();
  JournalContents contents{journal->outline, static_cast<std::size_t>(journal->torn_bytes)};
  std::vector<Episode>& episodes = contents.recording.episodes;
  const Status read = journal->read(0, episodes.size(), [&](std::size_t episode, Sample sample) {
    episodes[episode].samples.push_back(std::move(sample));
  });
  if (!read) return read.error();
  return contents;
}

}  // namespace understudy
