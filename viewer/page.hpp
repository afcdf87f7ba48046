#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/work.hpp"

namespace understudy::viewer {

class Page;

/// Asks the user for a path. Saving over a file is confirmed first.
struct Browse {
  enum class For : std::uint8_t { opening, saving, folder };
  /// Never called if the user cancels. The page that asked stays open until then.
  using Chosen = std::function<void(const std::filesystem::path&)>;

  std::string title;
  For purpose = For::opening;
  std::vector<std::string> endings;  ///< Of the files to list, such as ".policy". Saving adds the first.
  std::filesystem::path suggestion;  ///< A folder to start in, a name to offer, or both.
  Chosen chosen;
};

/// What a page may ask of the window around it.
class Desk {
 public:
  virtual ~Desk() = default;

  virtual void open(const std::filesystem::path& file) = 0;
  /// Makes a page on another thread, with a progress bar, and brings it to the front. `make` may not call
  /// ImGui.
  virtual void open(std::string doing, std::function<std::unique_ptr<Page>(const Progress&)> make) = 0;

  void choose_file(std::string title, std::vector<std::string> endings, Browse::Chosen chosen) {
    browse({std::move(title), Browse::For::opening, std::move(endings), {}, std::move(chosen)});
  }
  void choose_folder(std::string title, std::filesystem::path start, Browse::Chosen chosen) {
    browse({std::move(title), Browse::For::folder, {}, std::move(start), std::move(chosen)});
  }
  void choose_save_file(std::string title, std::string ending, std::filesystem::path offer,
                        Browse::Chosen chosen) {
    browse({std::move(title), Browse::For::saving, {std::move(ending)}, std::move(offer), std::move(chosen)});
  }

  /// Says that a file is saved, and adds it to the recent ones.
  virtual void saved(const std::filesystem::path& file) = 0;
  /// Says that a file for others is ready. In a browser, that downloads it.
  virtual void hand_out(const std::filesystem::path& file) = 0;
  /// Good news, which fades.
  virtual void notify(std::string message) = 0;
  /// A problem, which stays until it is dismissed. Whatever a page throws is reported this way.
  virtual void report(std::string message) = 0;

 private:
  virtual void browse(Browse request) = 0;
};

/// One tab of the window.
class Page {
 public:
  virtual ~Page() = default;

  virtual std::string title() const = 0;
  /// A few words on what is going on, for the window's title.
  virtual std::string status() const { return {}; }
  /// On every frame, also behind other pages: the place to take the results of jobs.
  virtual void update(Desk& /*desk*/) {}
  virtual void draw(Desk& desk) = 0;
  /// Brings one of its own tabs to the front, and returns whether it has one of that name.
  virtual bool show_tab(std::string_view /*name*/) { return false; }

  virtual bool can_save() const { return false; }
  virtual bool unsaved() const { return false; }
  /// It may ask for a name and go on in a job, during which `saving` is true.
  virtual void save(Desk& /*desk*/, bool /*under_new_name*/) {}
  virtual bool saving() const { return false; }
  /// The user has chosen to lose what is unsaved, so no copy of it should be offered again.
  virtual void discard() {}
};

}  // namespace understudy::viewer
