#include "core/mask.hpp"

#include <charconv>

namespace understudy {

const Sensor* mask_of(const Schema& schema, const Actuator& actuator) {
  if (actuator.kind != Kind::category) return nullptr;
  // Joining the name would allocate, which a decision may not.
  for (const Sensor& sensor : schema.sensors()) {
    if (sensor.kind == Kind::array && sensor.name.starts_with(actuator.name) &&
        std::string_view(sensor.name).substr(actuator.name.size()) == mask_ending)
      return &sensor;
  }
  return nullptr;
}

bool allows(ValueView mask, const Actuator& actuator, std::size_t category) {
  std::size_t place = category;
  if (actuator.numeric_categories) {
    const std::string& name = actuator.categories[category];
    if (std::from_chars(name.data(), name.data() + name.size(), place).ec != std::errc{}) return true;
  }
  return place >= mask.size() || mask[place] != 0;
}

bool keep_allowed(ValueView mask, const Actuator& actuator, float& category) {
  if (allows(mask, actuator, static_cast<std::size_t>(category))) return true;
  for (std::size_t other = actuator.categories.size(); other-- > 0;) {
    if (allows(mask, actuator, other)) category = static_cast<float>(other);
  }
  return false;
}

}  // namespace understudy
