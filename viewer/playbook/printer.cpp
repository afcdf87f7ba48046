#include "viewer/playbook/printer.hpp"

#include "playbook/editing/library.hpp"
#include "studies/illustration.hpp"

namespace understudy::viewer {

namespace fs = std::filesystem;

fs::path offered_file(const fs::path& folder, std::string_view name, std::string_view suffix) {
  std::error_code the_dialog_says;
  fs::create_directories(folder, the_dialog_says);
  return unused_file(folder, name, suffix);
}

void Printer::ask(Desk& desk, std::vector<Play> plays, std::size_t cards_on_a_page, const fs::path& playbook,
                  Sheet sheet) {
  const fs::path offered = offered_file(playbook, plays.size() == 1 ? plays[0].name : "playbook", ".pdf");
  desk.choose_save_file(
      "Print to a PDF file", ".pdf", offered, [=, this, plays = std::move(plays)](const fs::path& file) {
        job_.start([=](const Progress& progress) {
          illustrate_playbook(plays, cards_on_a_page,
                              {.file = file, .look = {paper_palette}, .progress = progress, .force = {true}},
                              sheet);
          return file;
        });
      });
}

void Printer::update(Desk& desk) {
  if (const std::optional<fs::path> file = job_.take()) desk.hand_out(*file);
}

}  // namespace understudy::viewer
