#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "recorder/sink.hpp"

namespace understudy {

inline constexpr std::string_view journal_magic = "UNDERJNL";

/// An append-only file of checksummed records. One thread syncs every journal twice a second, so a crash
/// costs less than a second, and the game waits for the disk only to open or close one. Any thread may call
/// it. The child of a `fork` gets an error from a journal that its parent opened.
class Journal final : public Sink {
 public:
  /// Starts a journal, or resumes the one at `path` after its last whole record.
  static Result<std::unique_ptr<Journal>> open(const std::filesystem::path& path, const Schema& schema,
                                               const Labels& labels = {});
  ~Journal() override;

  const Schema& schema() const override;
  Handle begin(std::string id, Labels labels) override;
  Status add(Handle episode, Sample sample) override;
  Status end(Handle episode, Ending ending, Values final_situation) override;

  Status rewind(Handle episode, double time) override;
  /// Drops a span of seconds, which splits the episode if it lies inside.
  Status trim(Handle episode, double from, double to);
  Status remove(Handle episode);
  /// Returns once everything so far is on the disk, or with the reason that it is not.
  Status sync();

 private:
  struct State;
  explicit Journal(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

struct JournalContents {
  Recording recording;
  std::size_t torn_bytes = 0;  ///< Of a last record that a crash cut short.
};

/// Loads every whole record. Damage anywhere but the end is an error.
Result<JournalContents> read_journal(const std::filesystem::path& path);

}  // namespace understudy
