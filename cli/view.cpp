#include "viewer/view.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"

namespace understudy::cli {
namespace {

const bool added =
    add_command("view", "Open the window: teach, watch, and look inside any file", [](CLI::App& command) {
      const auto options = std::make_shared<viewer::ViewOptions>();
      command.add_option("files", options->files, "Policies, recordings, plays, clips or tracking");
      command.add_option("--screenshot", options->screenshot, "Draw the window, save it as X.png and exit");
      command.add_option("--tab", options->tab, "A policy's tab to start on: teach, graph, quality or tune");
      command.add_option("--size", options->size, "Of the window, such as 1280x720")
          ->delimiter('x')
          ->check(CLI::Range(480, 8192));
      command.add_option("--scale", options->scale, "Of the text and controls, on top of the screen's own")
          ->check(CLI::Range(0.5, 4.0));
      command.callback([options] {
        if (!options->screenshot.empty()) Output{options->screenshot}.check(options->files);
        viewer::view(*options);
      });
    });

}  // namespace
}  // namespace understudy::cli
