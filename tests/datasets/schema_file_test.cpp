#include "datasets/schema_file.hpp"

#include <nlohmann/json.hpp>

#include "datasets/categories.hpp"
#include "datasets/json.hpp"
#include "tests/datasets/example.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using nlohmann::json;

const std::string small = R"([[sensors]]
name = "speed"
kind = "number"
[[actuators]]
name = "jump"
kind = "button"
)";

TEST_CASE("every setting of a schema survives TOML") {
  CHECK(parse_schema(schema_toml(test::full_schema()), "s") == test::full_schema());
}

TEST_CASE("a schema file declares angles, in radians or degrees") {
  const Schema schema = parse_schema(R"(
sensors = [{name = "yaw", kind = "angle"}, {name = "compass", kind = "degrees"}]
actuators = [{name = "turn", kind = "angle"}, {name = "look", kind = "degrees"}])",
                                     "s");
  CHECK(schema == must(Schema::make({{Sensor::angle("yaw"), Sensor::degrees("compass")},
                                     {Actuator::angle("turn"), Actuator::degrees("look")}})));
  CHECK(parse_schema(schema_toml(schema), "s") == schema);
}

TEST_CASE("the schema in the manual is valid") {
  const std::string page = test::contents(test::project_file("docs/schema.md"));
  const std::size_t start = page.find("```toml") + 7;
  const Schema schema = parse_schema(page.substr(start, page.find("```", start) - start), "schema.md");
  CHECK(schema.sensor("mates")->row_size() == 3);
  CHECK(schema.actuator("turn")->rest == Values{1});
}

TEST_CASE("a schema file's faults are named with their line") {
  const test::Scratch folder;
  const auto read = [&](const std::string& text) { return read_schema(folder.write("s.toml", text)); };
  CHECK(read("\xEF\xBB\xBF" + small).actuator("jump")->kind == Kind::button);
  CHECK_REFUSES(read(small + "tolerence = 1"), "s.toml: line 7: the key 'tolerence' is unknown");
  CHECK_REFUSES(read(small + "tolerance = 'wide'"), "line 7: 'tolerance' must be a finite number");
  CHECK_REFUSES(read(small + "size = -1"), "line 7: 'size' must be a whole number");
  CHECK_REFUSES(read(small + "size = 88e88"), "line 7: 'size' must be a whole number");
  CHECK_REFUSES(read("version = 88e88\n" + small), "line 1: 'version' must be a whole number");
  CHECK_REFUSES(read(small + "available_when = 'speed'"), "line 4: actuator 'jump' is available when");
  CHECK_REFUSES(read(small + "[[sensors]]\nname = 'x'\nkind = 'float'"),
                "line 9: 'kind' must be one of number");
  CHECK_REFUSES(read(small + "[[sensors]]\nname = 'speed'\nkind = 'flag'"),
                "line 7: sensor 'speed' is declared");
  CHECK_REFUSES(read(small + "[[sensors]]\nkind = 'flag'"), "line 7: the key 'name' is missing");
  CHECK_REFUSES(read(small + "[mirror]\nnegate = ['spin']"), "line 7: ");
  CHECK_REFUSES(read(small + "oops"), "line 7: this is not valid TOML");
  CHECK_REFUSES(read("\nzoom = ['speed']\n" + small), "line 2: the zoom level");
  CHECK_REFUSES(read("version = 2\nnew = 1\n" + small), "newer version");
  CHECK_REFUSES(read(""), "'sensors' is missing");
}

TEST_CASE("JSON fills a situation by name") {
  const Recording recording = test::full_recording();
  Situation situation(recording.schema);
  json sensors = json::parse(R"({"rays": 0.1, "größe": 1, "lane": 2.5, ".": -7, "me": [1, 2],
                                 "mates": [{"at": [3, 4], "open": true}, {"at": [5, 6], "open": null}]})");
  read_situation(sensors, situation);
  CHECK(same_values(situation.values(), recording.episodes[0].samples[1].situation));

  const auto read_with = [&](const char* patch) {
    json changed = sensors;
    changed.merge_patch(json::parse(patch));
    read_situation(changed, situation);
  };
  read_with(R"({"mates": [], "lane": null, ".": null, "rays": [0.1]})");
  CHECK(same_values(situation.values(), recording.episodes[0].samples[0].situation));
  CHECK_REFUSES(read_with(R"({"me": null})"), "sensor 'me' is missing");
  CHECK_REFUSES(read_with(R"({"you": 1})"), "sensor 'you' is not in the schema");
  CHECK_REFUSES(read_with(R"({"me": [1]})"), "'me' must be an array of 2 numbers, not an array of 1");
  CHECK_REFUSES(read_with(R"({"rays": "far"})"), "'rays' must be a number, not 'far'");
  CHECK_REFUSES(read_with(R"({"rays": 1e99})"), "'rays' is not finite");
  CHECK_REFUSES(read_with(R"({"größe": 2})"), "true or false");
  CHECK_REFUSES(read_with(R"({"lane": 3})"), "one of 1, 2.5");
  CHECK_REFUSES(read_with(R"({"mates": [{"open": true}]})"), "entity 0: field 'at' is missing");
  CHECK_REFUSES(read_situation(json::array(), situation), "must be an object");
}

TEST_CASE("an action becomes JSON of the original types") {
  Action action(test::full_schema());
  CHECK(action_json(action).dump() ==
        R"({"aim":null,"gait":"a \"b\"","kick":false,"m/s %":0.3,"pass":null,"push":[0.0]})");
  action.set("aim", {1.5, 2}).set("pass", 1).set("kick", 1).choose("gait", "left");
  CHECK(action_json(action).dump() ==
        R"({"aim":[1.5,2.0],"gait":"left","kick":true,"m/s %":0.3,"pass":1,"push":[0.0]})");
  const Action id(must(Schema::make({{Sensor::number("x")}, {numbered_choice("id", {-1, 0, 3})}})));
  CHECK(action_json(id).dump() == R"({"id":0})");
}

}  // namespace
}  // namespace understudy
