#pragma once

#include "viewer/page.hpp"

namespace understudy::viewer {

/// Reads a file or folder, and makes the page for its kind. It is slow, and calls no ImGui.
std::unique_ptr<Page> open_file(const std::filesystem::path& file, const Progress& progress);

/// Lets the user pick a file of any kind that the viewer opens.
void browse_for_any_file(Desk& desk);

}  // namespace understudy::viewer
