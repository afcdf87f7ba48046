#pragma once

#include "core/episode.hpp"
#include "viewer/page.hpp"

namespace understudy::viewer {

/// Looks through a recording, and trims, labels and deletes its episodes. `source` is the file that it came
/// from, or just a name; changes are offered another name, so that the original stays.
std::unique_ptr<Page> recording_page(Recording recording, const std::filesystem::path& source);

}  // namespace understudy::viewer
