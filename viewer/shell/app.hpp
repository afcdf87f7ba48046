#pragma once

#include <list>

#include "viewer/page.hpp"
#include "viewer/shell/file_browser.hpp"
#include "viewer/shell/messages.hpp"
#include "viewer/shell/window.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// The menu, the tabs and the dialogs around the pages.
class App final : public Desk {
 public:
  explicit App(Window& window);

  /// Builds one frame. False once the user has quit.
  bool frame();
  /// Shows a new start page, which looks again for recent files and work to recover.
  void start_again();
  Page& front_page() const { return *front_; }
  bool opening() const { return !openings_.empty(); }
  const Messages& messages() const { return messages_; }

  void open(const std::filesystem::path& file) override;
  void open(std::string doing, std::function<std::unique_ptr<Page>(const Progress&)> make) override;
  void saved(const std::filesystem::path& file) override;
  void hand_out(const std::filesystem::path& file) override;
  void notify(std::string message) override { messages_.add(std::move(message), false); }
  void report(std::string message) override { messages_.add(std::move(message), true); }

 private:
  struct Opening {
    std::string doing;
    std::filesystem::path file;
    Job<std::unique_ptr<Page>> job;
  };

  void browse(Browse request) override { browser_.ask(std::move(request)); }
  /// Reports what the work throws, and carries on.
  void guarded(const std::function<void()>& work);
  void take_opened_pages();
  /// For the window's title.
  std::string status() const;
  void draw_menu();
  void draw_pages();
  void close_next();
  void close(const Page& page);
  void ask_about_unsaved(Page& page);

  Window& window_;
  std::vector<std::unique_ptr<Page>> pages_;  ///< The start page first.
  Page* front_ = nullptr;
  Page* coming_forward_ = nullptr;
  std::list<Opening> openings_;
  std::vector<Page*> closing_;
  bool answered_ = false;  ///< The question about the last of them.
  bool quitting_ = false;
  FileBrowser browser_{window_.courier()};
  Messages messages_;
};

}  // namespace understudy::viewer
