#pragma once

#include <functional>

#include "recorder/journal_records.hpp"

namespace understudy {

/// Reads a journal without holding its samples. A later record may take back any earlier one, so `open` goes
/// through them all, and notes where in the file each episode that is left lies.
class JournalReader {
 public:
  using Visitor = std::function<void(std::size_t episode, Sample sample)>;

  /// Checks every whole record. Damage anywhere but the end is an error.
  static Result<JournalReader> open(const std::filesystem::path& path);

  /// Visits the samples of episodes `from` up to `to`, in the order that they were recorded.
  Status read(std::size_t from, std::size_t to, const Visitor& visit) const;

  Recording outline;                 ///< Its episodes have no samples.
  std::vector<std::size_t> lengths;  ///< Of those episodes.
  std::size_t episodes_begun = 0;
  std::uint64_t whole_bytes = 0;
  std::uint64_t torn_bytes = 0;

 private:
  /// A rewind or a trim. It drops the samples in a span of seconds that came before its place in the file.
  struct Cut {
    std::uint64_t place = 0;
    double from = 0;
    double to = 0;  ///< Of a trim.
  };
  struct Cuts {
    std::vector<Cut> rewinds;  ///< Without those that a later one covers, so `from` rises.
    std::vector<Cut> trims;

    bool rewound(std::uint64_t place, double time) const;
    bool trimmed(std::uint64_t place, double time) const;
  };
  /// The places of an episode's first and last samples.
  struct Extent {
    Sink::Handle handle = 0;
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };
  class Survey;

  std::filesystem::path path_;
  std::vector<Extent> extents_;
  std::map<Sink::Handle, Cuts> cuts_;
};

}  // namespace understudy
