#pragma once

#include <utility>

#include "common/text.hpp"
#include "core/result.hpp"

namespace understudy {

/// The runtime's answer, with its Error thrown as a Refusal.
template <class T>
T must(Result<T> result) {
  if (!result) throw Refusal(result.error());
  return *std::move(result);
}

inline void must(const Status& status) {
  if (!status) throw Refusal(status.error());
}

/// Does the work, putting the place in front of any refusal.
template <class Work>
auto at_place(std::string_view place, const Work& work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    throw Refusal(Error{refusal.what(), refusal.code}.at(std::string(place)));
  }
}

template <class Names>
void require_one_of(std::string_view key, const std::string& value, const Names& names) {
  if (std::ranges::count(names, value) > 0) return;
  throw Refusal(formatted("'{}' cannot be '{}'; {}", key, value,
                          std::empty(names) ? "there is none to choose from" : "choose " + one_of(names)));
}

inline void require_between(std::string_view key, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw Refusal(formatted("'{}' is {}; it must be from {} to {}", key, value, least, most));
}

}  // namespace understudy
