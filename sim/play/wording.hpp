#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "datasets/format.hpp"
#include "datasets/refusal.hpp"

// For telling a coach what is wrong with a play.
namespace understudy {

/// "a, b or c".
template <class Names>
std::string one_of(const Names& names) {
  std::string text;
  for (std::size_t left = std::size(names); const auto& name : names) {
    --left;
    text.append(name).append(left > 1 ? ", " : left == 1 ? " or " : "");
  }
  return text;
}

template <class Names>
void require_one_of(std::string_view key, const std::string& value, const Names& names) {
  if (std::ranges::count(names, value) > 0) return;
  throw Refusal(formatted("'{}' cannot be '{}'; {}", key, value,
                          std::empty(names) ? "there is none to choose from" : "choose " + one_of(names)));
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  return names;
}

inline void require_between(std::string_view key, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw Refusal(formatted("'{}' is {}; it must be from {} to {}", key, value, least, most));
}

}  // namespace understudy
