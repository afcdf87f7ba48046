#include "datasets/categories.hpp"

#include <algorithm>

#include "datasets/text.hpp"

namespace understudy {

Actuator numbered_choice(std::string name, const std::set<double>& ids) {
  std::vector<std::string> categories(ids.size());
  std::ranges::transform(ids, categories.begin(), number_text);
  Actuator actuator = Actuator::category(std::move(name), std::move(categories));
  actuator.numeric_categories = true;
  actuator.rest = {find_category(actuator, "0").value_or(0)};
  return actuator;
}

std::optional<float> find_category(const Channel& channel, std::string_view name) {
  const std::vector<std::string>& categories = channel.categories;
  auto found = std::ranges::find(categories, name);
  if (found == categories.end()) {
    const std::optional<double> number = parse_number(name);
    const auto alike = [&](const std::string& category) {
      return number ? number == parse_number(category) : same_ignoring_case(name, category);
    };
    if (std::ranges::count_if(categories, alike) != 1) return {};
    found = std::ranges::find_if(categories, alike);
  }
  return static_cast<float>(found - categories.begin());
}

}  // namespace understudy
