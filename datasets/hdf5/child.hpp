#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "core/result.hpp"

namespace understudy::hdf5 {

/// Runs `work` in a child process and returns its bytes, since the HDF5 library can crash or spin on a
/// damaged file. A Refusal that it throws is thrown here; any other failure is an Error.
Result<std::string> in_child(const std::function<std::string()>& work, std::uintmax_t processor_seconds);

}  // namespace understudy::hdf5
