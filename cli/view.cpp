#include "viewer/view.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "render/picture_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  viewer::ViewOptions view;
  Output screenshot;
};

void run(Options& options) {
  options.view.screenshot = options.screenshot.path;
  if (!options.screenshot.path.empty())
    options.screenshot.check(picture_named("screenshot.png"), options.view.files);
  viewer::view(options.view);
}

/// Any of them opens the files in 3D.
void add_3d_options(CLI::App& app, viewer::ViewOptions& options) {
  viewer::ReplayOptions& replay = options.replay;
  Command group{app};
  group.choice("--camera", replay.camera, {"broadcast", "overhead", "free", "player"});
  group.repeatable("--player", replay.players, "A name, or such as 'home 7'; repeatable");
  group.number("--time", replay.time, 0.0, 1e6, "The second to open at");
  group.option("--motion", replay.motion, "How the figures move: a file from 'understudy animate'");
  group.option("--ghost", replay.ghost, "Hand those players to this policy, at that time")->needs("--player");
  app.add_option_function<std::string>(
      "--play", [&](const std::string& id) { options.footage.play.where.emplace_back("play=" + id); },
      "Of NFL tracking");
  app.add_option_function<std::string>(
      "--where", [&](const std::string& condition) { options.footage.play.where.emplace_back(condition); },
      "What else picks the play, such as game=2018123001");
  app.callback([&] { options.in_3d = app.count_all() > 0; });
}

void define(Command& command, Options& options) {
  viewer::ViewOptions& view = options.view;
  command.option("files", view.files,
                 "Policies, recordings, plays, clips, tracking or a running game's journal");
  command.option("--policy", view.policy,
                 "The one that a journal's game plays [one is learned from the journal]");
  command.option("--screenshot", options.screenshot.path, "Draw the window, save it as X.png and exit");
  add_force_option(command, options.screenshot);
  command.option("--tab", view.tab, "A policy's tab to start on: teach, graph, quality or tune");
  command.number("--size", view.size, 480, 8192, "Of the window, such as 1280x720")->delimiter('x');
  command.option("--scale", view.scale, "Of the text and controls, on top of the screen's own")
      ->check(CLI::Range(0.5, 4.0));
  add_3d_options(*command.app.add_option_group("In 3D"), view);
}

const bool added =
    add_command("view", "Open the window: teach, watch, and look inside any file", define, run);

}  // namespace
}  // namespace understudy::cli
