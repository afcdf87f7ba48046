#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "core/schema.hpp"
#include "sdk/c/understudy.h"

// Failures are thrown inside the C library, and become a status at its edge.
namespace understudy::c {

/// Keeps the code and the message for this thread.
us_status fail(ErrorCode code, std::string_view message) noexcept;

us_status guarded(const auto& work) noexcept {
  try {
    work();
    return US_OK;
  } catch (const Error& error) {
    return fail(error.code, error.message);
  } catch (const std::exception& failure) {
    return fail(ErrorCode::system, failure.what());
  }
}

[[noreturn]] void refuse(const Error& error);
[[noreturn]] void refuse_null(const char* name);

inline void require(const Status& status) {
  if (!status) refuse(status.error());
}

template <class T>
T require(Result<T> result) {
  if (!result) refuse(result.error());
  return *std::move(result);
}

/// The argument, unless it is null.
template <class T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

/// NULL is no text.
inline std::string_view text(const char* words) {
  return words != nullptr ? words : "";
}

/// An argument for a result, which is zero until there is one.
template <class T>
T& result(T* pointer, const char* name) {
  return *given(pointer, name) = {};
}

/// A list that is separated by '|'.
std::vector<std::string> names(const char* list);
Schema schema_of(const us_schema& declared);

}  // namespace understudy::c
