#include "core/mask.hpp"

#include <charconv>

namespace understudy {

const Sensor* mask_of(const Schema& schema, const Actuator& actuator) {
  return actuator.kind == Kind::category ? schema.mask(actuator.name) : nullptr;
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
