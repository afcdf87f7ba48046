#pragma once

#include <optional>

#include "cli/output.hpp"

namespace understudy::cli {

/// `export --ship`: writes the policy's model alone, and checks it against the whole.
void ship(const std::filesystem::path& policy, std::optional<double> megabytes, const Output& output,
          bool json);

}  // namespace understudy::cli
