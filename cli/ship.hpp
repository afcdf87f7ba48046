#pragma once

#include <optional>

#include "cli/output.hpp"

namespace understudy::cli {

/// `export --ship`: writes the policy without names, and reports what that costs.
void ship(const std::filesystem::path& policy, std::optional<double> megabytes, const Output& output,
          bool json);

}  // namespace understudy::cli
