#pragma once

#include "engine/play/play.hpp"
#include "playbook/editing/sheets.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Prints plays to a PDF file, in the background.
class Printer {
 public:
  void ask(Desk& desk, std::vector<Play> plays, std::size_t cards_on_a_page,
           const std::filesystem::path& playbook, Sheet sheet = Sheet::cards);
  void update(Desk& desk);
  bool printing() const { return job_.running(); }

 private:
  Job<std::filesystem::path> job_;
};

/// Where a file dialog should offer to save something of this name. The folder is made if need be.
std::filesystem::path offered_file(const std::filesystem::path& folder, std::string_view name,
                                   std::string_view suffix);

}  // namespace understudy::viewer
