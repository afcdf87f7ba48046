#pragma once

#include <span>

#include "bindings/godot/native/variant.hpp"

namespace understudy::godot {

/// A script's arguments. Those that it left out are null.
struct Arguments {
  std::span<const GDExtensionConstVariantPtr> given;
  Variant operator[](std::size_t index) const {
    return index < given.size() ? Variant::copy_of(given[index]) : Variant();
  }
};

struct Call {
  const char* name;
  GDExtensionVariantType result;
  Variant (*run)(Arguments in);
};

/// The C library's functions, named without `us_`. A handle is its id. One that fails gives false, no handle
/// or an empty array, and `message` and `error_code` then say why.
std::span<const Call> calls();

}  // namespace understudy::godot
