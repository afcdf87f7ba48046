#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "learner/policy.hpp"
#include "studies/footage_file.hpp"
#include "viewer/replay/replay_page.hpp"

namespace understudy::viewer {

struct ViewOptions {
  std::vector<std::filesystem::path> files;
  std::vector<std::pair<std::string, Policy>> policies;  ///< That are in no file, by name.
  std::filesystem::path policy;                          ///< That judges the play in journals.
  std::filesystem::path screenshot;  ///< Draw the window once all is loaded, save it here, and return.
  std::string tab;                   ///< Of the last file's page, such as "graph".
  std::pair<int, int> size;          ///< In pixels; zeros suit the screen.
  float scale = 1;                   ///< Of the text and controls, on top of the screen's own.
  bool in_3d = false;                ///< The files open as footage, in these ways.
  FootageChoice footage;
  ReplayOptions replay;
};

/// Opens the window, and returns when it is closed. Refuses if there is no display.
void view(const ViewOptions& options);

/// Whether the environment names a display.
bool has_display();

}  // namespace understudy::viewer
