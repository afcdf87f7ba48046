#pragma once

#include "core/work.hpp"
#include "engine/scene.hpp"
#include "playbook/editing/library.hpp"

namespace understudy::viewer {

/// A library with a thumbnail of each play.
struct Shelf {
  Library library;
  std::vector<Scene> thumbnails;

  /// It runs the plays, but for those that `before` has a thumbnail of. Given a team, only its rules are
  /// drawn.
  static Shelf of(Library library, const Progress& progress, const Shelf* before = nullptr,
                  std::optional<int> team = {});

  const Scene& thumbnail(const Library::Entry& entry) const {
    return thumbnails[&entry - library.entries.data()];
  }
};

/// A picture of 4 by 3 with a line of words under it, as one button.
bool thumbnail(const Scene& picture, std::string_view name, float width, bool selected = false);

/// Which sport's plays to list, or empty for all. True if it changed.
bool pick_sport(std::string& sport);

}  // namespace understudy::viewer
