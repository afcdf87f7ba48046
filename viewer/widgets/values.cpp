#include "viewer/widgets/values.hpp"

#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

bool numbers_wanted = false;

}  // namespace

bool numbers_shown(const Narrator& narrator) {
  return numbers_wanted || !narrator.has_phrases();
}

void draw_numbers_switch(const Narrator& narrator) {
  if (!narrator.has_phrases()) return;
  ImGui::Checkbox("Numbers", &numbers_wanted);
  tooltip("Show the sensors' values, and the conditions that it has learned");
}

void list_values(const Narrator& narrator, const Sample& sample) {
  if (narrator.has_phrases()) text(narrator.sentence(sample));
  draw_numbers_switch(narrator);
  if (!numbers_shown(narrator)) return;
  const auto list = [&](const char* title, const auto& channels, const Values& values) {
    ImGui::SeparatorText(title);
    for (const Channel& channel : channels) {
      fact(channel.name, narrator.value(channel, channel.in(values)));
      tooltip(narrator.label(channel.name));
    }
  };
  list("Action", narrator.schema().actuators(), sample.action);
  list("Situation", narrator.schema().sensors(), sample.situation);
}

}  // namespace understudy::viewer
