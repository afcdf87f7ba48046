#include "viewer/playbook/shelf.hpp"

#include <algorithm>

#include "playbook/editing/cards.hpp"

namespace understudy::viewer {

Shelf Shelf::of(Library library, const Progress& progress, const Shelf* before, std::optional<int> team) {
  Shelf shelf{std::move(library)};
  const std::span<const Library::Entry> known =
      before != nullptr ? before->library.entries : std::span<const Library::Entry>();
  LoadedFiles files;
  for (const Library::Entry& entry : shelf.library.entries) {
    progress(static_cast<double>(shelf.thumbnails.size()) /
             static_cast<double>(shelf.library.entries.size()));
    if (const auto same = std::ranges::find(known, entry); same != known.end()) {
      shelf.thumbnails.push_back(before->thumbnail(*same));
      continue;
    }
    const Rehearsal rehearsal(entry.play, files);
    files = rehearsal.files();
    shelf.thumbnails.push_back(thumbnail_of(rehearsal, team));
  }
  return shelf;
}

}  // namespace understudy::viewer
