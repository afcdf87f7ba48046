#pragma once

#include "engine/footage.hpp"
#include "viewer/page.hpp"

namespace understudy::viewer {

/// How the 3D page opens.
struct ReplayOptions {
  std::string camera;                ///< One of Cameraman::names.
  std::vector<std::string> players;  ///< By name, or as "home 7". The first is the one whose view it is.
  std::optional<double> time;        ///< It opens paused here.
  std::filesystem::path motion;      ///< Otherwise the last one chosen, if any.
  std::filesystem::path ghost;       ///< A policy to hand those players to, at that time.
};

/// Footage in 3D.
std::unique_ptr<Page> replay_page(Footage footage, const ReplayOptions& options = {});

/// Offers to open some play in 3D, which is then for `open_in_3d` to do.
bool draw_3d_button();
/// `film` runs on another thread.
void open_in_3d(Desk& desk, std::function<Footage(const Progress&)> film);

}  // namespace understudy::viewer
