#include "datasets/pins_file.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/json.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;

constexpr int pins_version = 1;

void require_keys(const Json& object, const std::vector<std::string>& keys) {
  const auto has = [&](const std::string& key) { return object.contains(key); };
  if (!object.is_object() || object.size() != keys.size() || !std::ranges::all_of(keys, has)) {
    throw Refusal("it must be an object with exactly the keys " + listed(keys));
  }
}

void expect_action(Pin& pin, const Json& action) {
  read_action(action, pin.expected);
  must(pin.expected.check(pin.situation));
  if (action.empty()) throw Refusal("the action must name an actuator");
  pin.actuators.clear();
  for (const auto& item : action.items()) pin.actuators.push_back(item.key());
}

}  // namespace

std::vector<Pin> read_pins(const std::filesystem::path& path, const Schema& schema) {
  const std::string text = ByteStream(path).read_rest(64);
  std::string place = path.string();
  try {
    const Json file = parse_json(text);
    if (!file.contains("version") || !file["version"].is_number_unsigned())
      throw Refusal("it needs \"version\": 1");
    if (file["version"] > pins_version) throw Refusal("it comes from a newer Understudy; upgrade to read it");
    require_keys(file, {"version", "pins"});
    if (!file["pins"].is_array()) throw Refusal("'pins' must be an array");
    std::vector<Pin> pins;
    for (const Json& entry : file["pins"]) {
      place = path.string() + ", pin " + std::to_string(pins.size() + 1);
      require_keys(entry, {"name", "situation", "action"});
      if (!entry["name"].is_string()) throw Refusal("its name must be text");
      Pin& pin = pins.emplace_back(Pin{entry["name"], Situation(schema), Action(schema)});
      read_situation(entry["situation"], pin.situation);
      expect_action(pin, entry["action"]);
    }
    return pins;
  } catch (const Refusal& refusal) {
    throw Refusal(place + ": " + refusal.what());
  }
}

void write_pins(const std::filesystem::path& path, const std::vector<Pin>& pins) {
  nlohmann::ordered_json file{{"version", pins_version}, {"pins", Json::array()}};
  for (const Pin& pin : pins) {
    Json action = action_json(pin.expected);
    for (const Actuator& actuator : pin.expected.schema().actuators()) {
      if (!pin.actuators.empty() && std::ranges::count(pin.actuators, actuator.name) == 0)
        action.erase(actuator.name);
    }
    file["pins"].push_back({{"name", pin.name},
                            {"action", action},
                            {"situation", situation_json(pin.situation.schema(), pin.situation.values())}});
  }
  must(replace_file(path, file.dump(2) + '\n'));
}

void expect(Pin& pin, std::string_view json) {
  expect_action(pin, parse_json(json));
}

}  // namespace understudy
