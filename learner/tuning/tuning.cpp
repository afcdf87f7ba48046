#include "learner/tuning/tuning.hpp"

namespace understudy {

using namespace learner;

std::optional<std::uint32_t> Tuning::Part::slot_of(const Skill& skill, const Actuator& actuator,
                                                   std::uint32_t choice) const {
  const Skill::Choice& wanted = skill.choices[choice];
  const Values& usual = wanted.amount.usual();
  const auto comparable = [&](const Slot& slot) {
    return slot.sensor == wanted.frame.sensor && slot.usual.size() == usual.size();
  };
  const auto same = [&](const Slot& slot) { return comparable(slot) && same_values(slot.usual, usual); };
  if (choice < slots.size() && same(slots[choice])) return choice;

  std::optional<std::uint32_t> nearest;
  float least = actuator.discrete() ? 0 : std::numeric_limits<float>::infinity();
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (same(slots[slot])) return slot;
    if (!comparable(slots[slot]) || !(distance(slots[slot].usual, usual) < least)) continue;
    least = distance(slots[slot].usual, usual);
    nearest = slot;
  }
  return nearest;
}

std::vector<Tuning::Slot> Tuning::slots_for(const Skill& skill) {
  std::vector<Slot> slots(std::max<std::size_t>(skill.choices.size(), 1));
  for (std::size_t at = 0; at < skill.choices.size(); ++at)
    slots[at] = {skill.choices[at].frame.sensor, skill.choices[at].amount.usual()};
  return slots;
}

float Tuning::sway(float difficulty) const {
  const float place = (difficulty + 1) / 2 * static_cast<float>(marks.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), marks.size() - 2);
  return marks[below] + (place - static_cast<float>(below)) * (marks[below + 1] - marks[below]);
}

bool Tuning::sound(const Features& layout) const {
  return marks.size() >= 2 && std::ranges::all_of(marks, [](float mark) { return std::isfinite(mark); }) &&
         std::ranges::equal(parts, layout.schema().actuators(),
                            [&](const Part& part, const Actuator& actuator) {
                              return std::isfinite(part.weakening) &&
                                     part.network.sound(layout.size(), part.slots.size(),
                                                        traits_of(layout, actuator), amounts_of(actuator));
                            });
}

std::size_t learner::traits_of(const Features& layout, const Actuator& actuator) {
  std::size_t most = 0;
  for (const Sensor& sensor : layout.schema().sensors()) {
    if (sensor.kind == Kind::entities && can_anchor(layout.schema(), sensor, actuator))
      most = std::max(most, layout.entity_size(sensor));
  }
  return most;
}

}  // namespace understudy
