#pragma once

#include <filesystem>

#include "core/episode.hpp"

namespace understudy {

/// The samples in a file that a policy of this schema may have been learned from, for `Policy::save`.
Result<Recording> reread(const std::filesystem::path& path, const Schema& schema);

}  // namespace understudy
