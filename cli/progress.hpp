#pragma once

#include <string>

#include "core/work.hpp"

namespace understudy::cli {

/// A bar on standard error that is erased when the work is done. It is drawn only on a terminal.
Progress progress_bar(const std::string& label);

}  // namespace understudy::cli
