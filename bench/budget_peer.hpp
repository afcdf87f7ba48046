#pragma once

#include <functional>
#include <span>
#include <string>

/// ONNX Runtime on one thread, with its input and output bound once. A call takes as many values as the
/// network has inputs, and there must be that many.
std::function<void(std::span<const float>)> load_network(const std::string& path);
