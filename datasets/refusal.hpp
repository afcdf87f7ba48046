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

/// Does the work, putting the place in front of any refusal.
template <class Work>
auto at_place(std::string_view place, const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    throw Refusal(std::string(place) + ": " + refusal.what());
  }
}

}  // namespace understudy
