#pragma once

#include <filesystem>
#include <string>

#include "learner/policy.hpp"

namespace understudy::cli {

/// What a policy that was just written holds, as text or as one JSON document.
std::string report_of(const Policy& policy, const std::filesystem::path& file, bool json);

}  // namespace understudy::cli
