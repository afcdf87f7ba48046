#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "learner/policy.hpp"

namespace understudy::learner {

/// What would be gone for good if the policy took the place of the one in the file, or "". Teaching is safe
/// if the policy holds it, or a policy among the `sources` does, or a file near them of its recording's name.
std::string lost_by_replacing(const std::filesystem::path& file, const Policy& policy,
                              const std::vector<std::filesystem::path>& sources,
                              const Policy::Reread& reread);

/// Where a policy's sources lay is a note of the file system's, which is not in its bytes and goes to nobody
/// with them. Where there can be no such note, its recordings are found only if they are near.
void note_sources(const std::filesystem::path& file, const std::vector<std::filesystem::path>& sources);
std::vector<std::filesystem::path> sources_noted_on(const std::filesystem::path& file);

}  // namespace understudy::learner
