#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "core/result.hpp"

namespace understudy::hdf5 {

using Send = std::function<void(std::string_view message)>;

/// Runs `work` in a child process, since the HDF5 library can crash or spin on a damaged file, and passes
/// each message that it sends to `receive`. A Refusal that it throws is thrown here; any other failure is an
/// Error.
Status in_child(const std::function<void(const Send&)>& work, const Send& receive,
                std::uintmax_t processor_seconds);

class Output;

/// Has `store` fill a new file in a child process, lets `check` read that, and only then puts it at `path`.
void write_file(const std::filesystem::path& path, const std::function<void(Output&)>& store,
                const std::function<void(const std::filesystem::path&)>& check = {});

}  // namespace understudy::hdf5
