#pragma once

#include <optional>

#include "viewer/page.hpp"
#include "viewer/shell/window.hpp"

namespace understudy::viewer {

/// The dialog that answers a Browse.
class FileBrowser {
 public:
  explicit FileBrowser(Courier* courier) : courier_(courier) {}

  void ask(Browse request);
  /// A dropped file is the answer, if it is asking for something to open.
  bool take(const std::filesystem::path& dropped);
  bool asking() const { return request_.has_value(); }
  void draw();

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    std::uintmax_t bytes = 0;
  };

  void enter(const std::filesystem::path& folder);
  bool wanted(const std::string& name) const;
  void draw_places();
  /// Where no other program can reach the files.
  void draw_delete();
  /// Whether a file was double-clicked.
  bool draw_entries();
  /// The answer, if what is typed makes one.
  std::optional<std::filesystem::path> accept();

  Courier* courier_;
  std::optional<Browse> request_;
  std::optional<std::filesystem::path> dropped_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::filesystem::path to_replace_;  ///< The user has been warned about this one.
  std::filesystem::path to_delete_;   ///< And about this one.
  bool focus_name_ = false;
};

}  // namespace understudy::viewer
