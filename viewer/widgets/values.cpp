#include "viewer/widgets/values.hpp"

#include <cmath>

#include "common/text.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_numbers = 6;

}  // namespace

std::string value_text(const Channel& channel, ValueView values) {
  if (std::isnan(values[0]) || (channel.kind == Kind::target && values[0] == no_target)) return "nothing";
  const auto whole = [&] { return static_cast<std::size_t>(values[0]); };
  if (channel.kind == Kind::category) return channel.categories[whole()];
  if (channel.kind == Kind::flag || channel.kind == Kind::button) return values[0] != 0 ? "yes" : "no";
  if (channel.kind == Kind::entities) return counted(whole(), "row");
  if (channel.kind == Kind::target) return formatted("row {}", whole());
  std::string numbers;
  for (const float value : values.first(std::min(values.size(), most_numbers))) {
    numbers += formatted("{}{:.3g}", numbers.empty() ? "" : ", ", std::abs(value) < 1e-6F ? 0 : value);
  }
  return values.size() == 1 ? numbers : "(" + numbers + (values.size() > most_numbers ? ", …)" : ")");
}

void list_values(const Schema& schema, const Sample& sample) {
  ImGui::SeparatorText("Action");
  for (const Actuator& actuator : schema.actuators())
    fact(actuator.name, value_text(actuator, actuator.in(sample.action)));
  ImGui::SeparatorText("Situation");
  for (const Sensor& sensor : schema.sensors())
    fact(sensor.name, value_text(sensor, sensor.in(sample.situation)));
}

}  // namespace understudy::viewer
