#pragma once

#include <future>

#include "learner/policy.hpp"
#include "recorder/journal.hpp"

namespace understudy {

/// A policy with what has been done to it since.
struct Teaching {
  Policy base;
  std::vector<std::shared_ptr<const Episode>> taught;
  std::vector<Selection> forgotten;

  Recording recording() const;
  Policy learn(const Effort& effort = {}) const;
};

/// Whether the selection takes in this episode, or the one that it was cut from.
bool covers(const Selection& selection, const Episode& episode);

/// Unsaved teaching on disk: a folder with the policy that it began from, a journal, and the forgotten clips.
/// It outlives the program unless it is removed.
class Backup {
 public:
  /// Makes a folder of that name in `home`. The journal's episodes belong to `recording`.
  Backup(const std::filesystem::path& home, const std::string& name, const Policy& base,
         const std::string& recording);

  Journal& journal() { return *journal_; }
  void keep_forgotten(const std::vector<Selection>& forgotten) const;
  /// Refuses if the policy could not be written. Unless told to wait, it says nothing while that goes on.
  void check(bool wait = false);
  void remove();

  /// The folders in `home` that no running program is writing to, the latest first.
  static std::vector<std::filesystem::path> abandoned(const std::filesystem::path& home);
  static Teaching read(const std::filesystem::path& folder);

 private:
  std::filesystem::path folder_;
  std::unique_ptr<Journal> journal_;
  std::future<Status> base_written_;
};

}  // namespace understudy
