#pragma once

#include <stdexcept>
#include <utility>

#include "core/result.hpp"

namespace understudy {

/// Bad input, above the runtime. The message gives the file, the place, the cause and what to do.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The runtime's answer, with its Error thrown as a Refusal.
template <class T>
T must(Result<T> result) {
  if (!result) throw Refusal(result.error().message);
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) throw Refusal(status.error().message);
}

}  // namespace understudy
