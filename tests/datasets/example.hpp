#pragma once

#include "common/refusal.hpp"
#include "core/episode.hpp"
#include "core/situation.hpp"

namespace understudy::test {

/// Uses every kind and setting, and names that HDF5 and TOML must escape.
inline Schema full_schema() {
  Sensor lane = Sensor::category("lane", {"1", "2.5"}).made_optional();
  lane.numeric_categories = true;
  Actuator gait = Actuator::category("gait", {"left", "right", "a \"b\""});
  gait.rest = {2};
  Actuator throttle = Actuator::number("m/s %").within(0.1F);
  throttle.rest = {0.3F};
  return must(Schema::make(
      {.sensors = {Sensor::position("me"),
                   Sensor::entities("mates", {Sensor::position("at"), Sensor::flag("open").made_optional()},
                                    2),
                   Sensor::number(".").made_optional(), Sensor::flag("größe"), lane,
                   Sensor::array("rays", 1)},
       .actuators = {Actuator::button("kick").when("größe"), gait, throttle, Actuator::vector("push", 1),
                     Actuator::point("aim"), Actuator::target("pass", "mates")},
       .origin = "me",
       .mirror = Symmetry{1, 26.65F, {"rays[0]"}, {{"gait.left", "gait.right"}}},
       .zoom = {"größe"}}));
}

inline Recording full_recording() {
  Recording recording{full_schema(), {{"teacher", "script"}, {"note", ""}}};
  Situation situation(recording.schema);
  Action action(recording.schema);
  situation.set("me", {1, 2}).set("größe", 1).set("rays", 0.1F);
  const Sample bare{0.1, situation.values(), action.values()};
  situation.add("mates", {3, 4, 1}).add("mates", {5, 6, absent}).set(".", -7).choose("lane", "2.5");
  action.set("kick", 1).choose("gait", "right").set("aim", {8, 9}).set("pass", 1);
  const Sample busy{1.0 / 3, situation.values(), action.values(), DrivenBy::policy, true, -2.5F, 0.5F};
  recording.episodes = {
      {"a", "monday", {{"player", "José"}}, {bare, busy}, busy.situation, Ending::terminated},
      {"empty", "monday"},
      {"b/2", "tuesday", {{"x", "1"}, {"y", ""}}, {busy}, {}, Ending::truncated}};
  return recording;
}

}  // namespace understudy::test
