#include "sdk/c/reasons.hpp"

#include <array>
#include <cstdio>

namespace understudy::c {
namespace {

std::string words_for(const Actuator& actuator, ValueView values) {
  if (actuator.kind == Kind::category) return actuator.categories[static_cast<std::size_t>(values[0])];
  std::string words;
  for (const float value : values) {
    std::array<char, 32> number{};
    std::snprintf(number.data(), number.size(), "%g", value);
    words.append(words.empty() ? "" : " ").append(number.data());
  }
  return words;
}

}  // namespace

void Reasons::describe(const Explanation& why) {
  list_.clear();
  texts_.clear();
  const char* actuator = "";
  const auto add = [&](us_reason_kind kind, std::string text, double amount) {
    list_.push_back({kind, actuator, texts_.emplace_back(std::move(text)).c_str(), amount});
  };
  if (!why.unfamiliar_sensor.empty()) add(US_UNFAMILIAR, why.unfamiliar_sensor, 0);
  for (const Explanation::Part& part : why.parts) {
    actuator = texts_.emplace_back(part.actuator).c_str();
    add(US_CHOICE, part.reason, part.quality);
    add(US_ZOOM_LEVEL, "", part.zoom_level);
    for (const Explanation::Influence& sensor : part.sensors) add(US_INFLUENCE, sensor.sensor, sensor.share);
    for (const Explanation::Alternative& other : part.alternatives)
      add(US_ALTERNATIVE, words_for(*why.action.schema().actuator(part.actuator), other.value), other.share);
    for (const Moment& moment : part.moments)
      add(US_MOMENT, moment.recording + "/" + moment.episode, moment.sample.time);
  }
}

}  // namespace understudy::c
