#pragma once

#include <filesystem>
#include <vector>

#include "core/pin.hpp"

// `.pins.json` files: situations with the actions that are expected in them.
namespace understudy {

std::vector<Pin> read_pins(const std::filesystem::path& path, const Schema& schema);
void write_pins(const std::filesystem::path& path, const std::vector<Pin>& pins);

/// Sets what a pin expects from {ACTUATOR: value}; only those actuators are checked.
void expect(Pin& pin, std::string_view json);

}  // namespace understudy
