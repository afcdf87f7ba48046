#include "viewer/view.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "render/picture_file.hpp"

namespace understudy::cli::view_command {
namespace {

/// Any of them opens the files in 3D.
void add_3d_options(CLI::App& command, viewer::ViewOptions& options) {
  viewer::ReplayOptions& replay = options.replay;
  CLI::Option_group& group = *command.add_option_group("In 3D");
  group.add_option("--camera", replay.camera)
      ->check(CLI::IsMember({"broadcast", "overhead", "free", "player"}));
  group.add_option("--player", replay.players, "A name, or such as 'home 7'; repeatable")
      ->allow_extra_args(false);
  group.add_option("--time", replay.time, "The second to open at")->check(CLI::Range(0.0, 1e6));
  group.add_option("--motion", replay.motion, "How the figures move: a file from 'understudy animate'");
  group.add_option("--ghost", replay.ghost, "Hand those players to this policy, at that time")
      ->needs("--player");
  group.add_option_function<std::string>(
      "--play", [&](const std::string& id) { options.footage.play.where.emplace_back("play=" + id); },
      "Of NFL tracking");
  group.add_option_function<std::string>(
      "--where", [&](const std::string& condition) { options.footage.play.where.emplace_back(condition); },
      "What else picks the play, such as game=2018123001");
  group.callback([&] { options.in_3d = group.count_all() > 0; });
}

const bool added =
    add_command("view", "Open the window: teach, watch, and look inside any file", [](CLI::App& command) {
      const auto options = std::make_shared<viewer::ViewOptions>();
      command.add_option("files", options->files, "Policies, recordings, plays, clips or tracking");
      const auto screenshot = std::make_shared<Output>();
      command.add_option("--screenshot", screenshot->path, "Draw the window, save it as X.png and exit");
      add_force_option(command, *screenshot);
      command.add_option("--tab", options->tab, "A policy's tab to start on: teach, graph, quality or tune");
      command.add_option("--size", options->size, "Of the window, such as 1280x720")
          ->delimiter('x')
          ->check(CLI::Range(480, 8192));
      command.add_option("--scale", options->scale, "Of the text and controls, on top of the screen's own")
          ->check(CLI::Range(0.5, 4.0));
      add_3d_options(command, *options);
      command.callback([options, screenshot] {
        options->screenshot = screenshot->path;
        if (!screenshot->path.empty()) screenshot->check(picture_named("screenshot.png"), options->files);
        viewer::view(*options);
      });
    });

}  // namespace
}  // namespace understudy::cli::view_command
