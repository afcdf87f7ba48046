#pragma once

#include <memory>

#include "core/episode.hpp"

namespace understudy {

/// Trims, labels and deletes a recording's episodes, with undo. Copies are cheap, and share the episodes.
class RecordingEditor {
 public:
  using Episodes = std::vector<std::shared_ptr<const Episode>>;

  explicit RecordingEditor(Recording recording);

  const Schema& schema() const { return heading_.schema; }
  const Labels& labels() const { return heading_.labels; }
  const Episodes& episodes() const { return versions_[current_]; }
  Recording recording() const;

  /// Drops the span of seconds, which splits the episode if it lies inside.
  void cut(std::size_t episode, double from, double to);
  /// Drops all but the span.
  void keep(std::size_t episode, double from, double to);
  void remove(std::size_t episode) { replace(episode, {}); }
  /// An empty value removes the label.
  void label(std::size_t episode, const std::string& name, const std::string& value);

  bool can_undo() const { return current_ > 0; }
  bool can_redo() const { return current_ + 1 < versions_.size(); }
  void undo() { current_ -= can_undo() ? 1 : 0; }
  void redo() { current_ += can_redo() ? 1 : 0; }

 private:
  void replace(std::size_t episode, std::vector<Episode> parts);

  Recording heading_;
  std::vector<Episodes> versions_;
  std::size_t current_ = 0;
};

}  // namespace understudy
