#pragma once

#include <format>
#include <string>

namespace understudy {

std::string formatted_from(std::string_view pattern, std::format_args values);

/// As std::format, but compiled once. Using that directly adds two seconds to the build of each file.
template <class... T>
std::string formatted(std::format_string<T...> pattern, T&&... values) {
  return formatted_from(pattern.get(), std::make_format_args(values...));
}

}  // namespace understudy
