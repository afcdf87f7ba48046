#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "core/result.hpp"
#include "sdk/c/understudy.h"

// Failures are thrown inside the C library, and become a status at its edge.
namespace understudy::c {

struct Failure {
  us_status status;
  std::string message;
};

/// Keeps the message for `us_message`.
us_status fail(us_status status, std::string_view message) noexcept;

us_status guarded(const auto& work) noexcept {
  try {
    work();
    return US_OK;
  } catch (const Failure& failure) {
    return fail(failure.status, failure.message);
  } catch (const std::exception& failure) {
    return fail(US_FAILED, failure.what());
  }
}

inline void require(const Status& status) {
  if (!status) throw Failure{US_REFUSED, status.error().message};
}

template <class T>
T require(Result<T> result) {
  if (!result) throw Failure{US_REFUSED, result.error().message};
  return *std::move(result);
}

/// The argument, unless it is null.
template <class T>
T* given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Failure{US_REFUSED, std::string(name) + " must not be NULL"};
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

}  // namespace understudy::c
