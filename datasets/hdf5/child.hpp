#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "core/result.hpp"

namespace understudy::hdf5 {

/// Runs `work` in a child process and returns its bytes, since the HDF5 library can crash or spin on a
/// damaged file. A Refusal that it throws is thrown here; any other failure is an Error.
Result<std::string> in_child(const std::function<std::string()>& work, std::uintmax_t processor_seconds);

class Output;

/// Has `store` fill a new file in a child process, lets `check` read that, and only then puts it at `path`.
void write_file(const std::filesystem::path& path, const std::function<void(Output&)>& store,
                const std::function<void(const std::filesystem::path&)>& check = {});

}  // namespace understudy::hdf5
