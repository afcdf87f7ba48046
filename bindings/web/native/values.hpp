#pragma once

#include <emscripten/val.h>

#include "learner/inspect.hpp"

// The runtime's values as JavaScript's. src/native.d.ts gives their types.
namespace understudy::web {

using emscripten::val;

/// A failure is returned, and the wrapper throws it. Throwing from here would leave the stack pointer behind.
val refusal(const Error& error);
val answer(const Status& status);

/// A copy, as a Uint8Array.
val bytes_of(std::string_view bytes);
val spec_of(const Schema& schema);
val reasons_of(const Explanation& why);
Result<Schema> schema_of(const val& spec);

}  // namespace understudy::web
