#include "playbook/sharing/share.hpp"

#include <iostream>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "datasets/file_kind.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/library.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path file;
  Output output;
  std::string search;
  bool solid = false;
};

PracticePlan plan_from(const Options& options) {
  const std::filesystem::path& file = options.file;
  if (!std::filesystem::is_directory(file)) {
    if (!options.search.empty()) throw CLI::ValidationError("--search is for a folder of plays");
    if (kind_of(file) == FileKind::practice_plan) return open_practice_plan(file);
    Play play = open_play(file);
    if (play.name.empty()) play.name = file.stem().stem().string();
    return untimed({play}, "");
  }
  const Library library = Library::of(file);
  if (!library.problems.empty()) throw Refusal(library.problems.front());
  std::vector<Play> plays;
  for (const Library::Entry* entry : library.search(options.search)) plays.push_back(entry->play);
  if (plays.empty())
    throw Refusal(file.string() + (options.search.empty() ? ": it holds no play"
                                                          : ": no play has all the words of --search"));
  return untimed(std::move(plays), "Playbook");
}

void run(const Options& options) {
  const std::filesystem::path& output = options.output.path;
  const auto ending = std::ranges::find(handout_endings, lower_case(output.extension().string()));
  if (ending == handout_endings.end())
    throw Refusal(output.string() + ": the name must end in .html, .mp4, .gif, .png or .pdf");
  const auto handout = static_cast<Handout>(ending - handout_endings.begin());
  if (options.solid && handout != Handout::page) throw CLI::ValidationError("--3d writes a .html file");
  options.output.check_place({options.file});
  const PracticePlan plan = plan_from(options);
  at_place(options.file.string(), [&] {
    share(plan, options.solid ? Handout::solid : handout, output, progress_bar("Drawing"),
          options.output.force);
  });
  std::cout << "Wrote " << output.string() << '\n';
}

void define(Command& command, Options& options) {
  command.required("FILE", options.file, "A play, a practice plan, or a folder of plays");
  add_output_options(command, options.output, "A .html page for phones, or a .mp4, .gif, .png or .pdf file");
  command.option("--search", options.search, "Only plays with these words in their name, tags or notes");
  command.flag("--3d", options.solid, "Make the page of one play in 3D");
}

const bool added = add_command("share", "Hand players a play, a practice plan or a playbook", define, run);

}  // namespace
}  // namespace understudy::cli
