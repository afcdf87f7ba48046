#pragma once

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small helpers for the text in users' files and in our messages.
namespace understudy {

std::string formatted_from(std::string_view pattern, std::format_args values);

/// As std::format, but compiled once. Using that directly adds two seconds to the build of each file.
template <class... T>
std::string formatted(std::format_string<T...> pattern, T&&... values) {
  return formatted_from(pattern.get(), std::make_format_args(values...));
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);

/// A finite number with a decimal point, and nothing after it.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as the number. Whole numbers have no point and no exponent.
std::string number_text(double number);
/// The double with the same shortest text, so that 0.1F is printed as 0.1.
double widened(float number);
/// "true" or "false" in any case.
std::optional<bool> parse_truth(std::string_view text);

std::string base64(std::string_view bytes);

/// In single quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);
/// "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 100);
/// "1 play", "2 plays".
std::string counted(std::size_t count, std::string_view noun);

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

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  return names;
}

bool is_utf8(std::string_view text);

}  // namespace understudy
