
#include <algorithm>
#include <cstdio>
#include <numeric>

#include "learner/atlas/survey.hpp"

namespace understudy::learner {
namespace {

std::string rounded(double number) {
  std::array<char, 32> text{};
  const bool whole = std::abs(number) >= 100 && std::abs(number) < 1e7;
  std::snprintf(text.data(), text.size(), whole ? "%.0f" : "%.3g", number);
  return text.data();
}

Atlas::Condition condition_of(const Perception& layout, std::uint32_t feature, std::optional<float> above,
                              std::optional<float> at_most) {
  const auto& [name, sensors] = layout.description(feature);
  const std::uint32_t sensor = sensors.empty() ? 0 : sensors[0];
  const std::string& own_name = layout.schema().sensors()[sensor].name;
  if (const std::size_t verb = name.find(" is ", own_name.size()); verb != std::string::npos)
    return {name.substr(0, verb), (above ? "is " : "is not ") + name.substr(verb + 4)};
  if (layout.schema().sensors()[sensor].kind == Kind::flag) return {name, above ? "is true" : "is false"};
  if (above && at_most) return {name, "is " + rounded(*above) + " to " + rounded(*at_most)};
  return {name, above ? "> " + rounded(*above) : "≤ " + rounded(*at_most)};
}

/// To about a tenth of the tolerance, since finer digits tell nothing.
std::string text_of_value(std::span<const double> value, float tolerance) {
  const double grain = std::pow(10, std::round(std::log10(std::max(tolerance, 1e-9F) / 10)));
  const auto part = [&](std::size_t at) { return rounded(std::round(value[at] / grain) * grain + 0.0); };
  if (value.size() == 1) return part(0);
  if (value.size() > 3) {
    const auto largest = static_cast<std::size_t>(
        std::ranges::max_element(value, {}, [](double each) { return std::abs(each); }) - value.begin());
    return part(largest) + " in [" + std::to_string(largest) + "]";
  }
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) text += (at == 0 ? "(" : ", ") + part(at);
  return text + ")";
}

}  // namespace

std::vector<Atlas::Condition> conditions_of(const Perception& layout, const std::vector<Tree::Bound>& path) {
  std::vector<Atlas::Condition> conditions;
  for (auto bound = path.begin(); bound != path.end(); ++bound) {
    const auto alike = [&](const Tree::Bound& other) { return other.feature == bound->feature; };
    if (std::any_of(bound + 1, path.end(), alike)) continue;
    std::optional<float> above;
    std::optional<float> at_most;
    for (const Tree::Bound& each : path) {
      if (alike(each)) (each.above ? above : at_most) = each.threshold;
    }
    Atlas::Condition condition = condition_of(layout, bound->feature, above, at_most);
    // To be one category says all that not being the others did.
    if (!condition.test.starts_with("is not ")) {
      std::erase_if(conditions, [&](const Atlas::Condition& earlier) {
        return earlier.subject == condition.subject && earlier.test.starts_with("is not ");
      });
    }
    conditions.push_back(std::move(condition));
  }
  return conditions;
}

void ActionSum::add(ValueView action) {
  ++count;
  for (std::size_t part = 0; part < std::min(action.size(), most_parts); ++part) {
    parts[part] += action[part];
    squares += static_cast<double>(action[part]) * action[part];
  }
}

void ActionSum::add(const ActionSum& more) {
  count += more.count;
  std::ranges::transform(parts, more.parts, parts.begin(), std::plus{});
  squares += more.squares;
}

std::string name_of_action(const Schema& schema, const Actuator& actuator, const Skill& skill,
                           std::uint32_t choice, const ActionSum& sum) {
  const Frame frame = skill.choices[choice].frame;
  const Values& usual = skill.choices[choice].amount.usual();
  if (actuator.kind == Kind::button) return usual[0] > 0 ? "press" : "release";
  if (actuator.kind == Kind::category) {
    const std::string& name = actuator.categories[static_cast<std::size_t>(usual[0])];
    return actuator.numeric_categories ? actuator.name + " = " + name : name;
  }
  if (frame.sensor != none) {
    const std::string& anchor = schema.sensors()[frame.sensor].name;
    if (actuator.kind == Kind::target) return "one of " + anchor;
    if (frame.velocity != none) return "to meet " + anchor;
    if (actuator.kind == Kind::point)
      return (distance(usual, Values(usual.size())) <= skill.tolerance ? "to " : "off ") + anchor;
    const bool along = 2 * std::abs(usual[0]) >= distance(usual, Values(usual.size()));
    return (!along ? "around " : usual[0] < 0 ? "away from " : "toward ") + anchor;
  }
  if (actuator.kind == Kind::target || std::isnan(usual[0])) return "no " + actuator.name;

  std::vector<double> mean(
      sum.parts.begin(), sum.parts.begin() + std::min<std::ptrdiff_t>(actuator.size, ActionSum::most_parts));
  for (double& part : mean) part /= static_cast<double>(sum.count);
  const double scatter =
      std::sqrt(std::max(0.0, sum.squares / static_cast<double>(sum.count) -
                                  std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0)));
  const std::string value = text_of_value(mean, skill.tolerance);
  if (actuator.kind == Kind::point) return scatter <= skill.tolerance ? "to " + value : "to varied points";
  return scatter < skill.tolerance / 100 ? value : "≈ " + value;
}

}  // namespace understudy::learner
