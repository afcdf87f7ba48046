#include "datasets/categories.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "common/text.hpp"

namespace understudy {

Actuator numbered_choice(std::string name, const std::set<double>& ids) {
  std::vector<std::string> categories(ids.size());
  std::ranges::transform(ids, categories.begin(), number_text);
  Actuator actuator = Actuator::category(std::move(name), std::move(categories));
  actuator.numeric_categories = true;
  actuator.rest = {find_category(actuator, "0").value_or(0)};
  return actuator;
}

std::string folded(std::string_view text) {
  std::string word = lower_case(text);
  if (std::ranges::any_of(word, [](unsigned char letter) { return letter > 127; })) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> plain(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(word.c_str())), &std::free);
    if (plain) word = reinterpret_cast<const char*>(plain.get());
  }
  word.erase(std::ranges::unique(word, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
             word.end());
  return word;
}

std::optional<float> find_category(const Channel& channel, std::string_view name) {
  const std::vector<std::string>& categories = channel.categories;
  auto found = std::ranges::find(categories, name);
  if (found == categories.end()) {
    const std::optional<double> number = parse_number(name);
    const std::string word = folded(name);
    const auto alike = [&](const std::string& category) {
      return number ? number == parse_number(category) : folded(category) == word;
    };
    if (std::ranges::count_if(categories, alike) != 1) return {};
    found = std::ranges::find_if(categories, alike);
  }
  return static_cast<float>(found - categories.begin());
}

}  // namespace understudy
