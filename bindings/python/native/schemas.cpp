#include "bindings/python/native/values.hpp"
#include "datasets/schema_file.hpp"

namespace understudy::python {
namespace {

using Names = std::vector<std::string>;

template <class T>
T numbered_category(const std::string& name, const std::vector<long>& numbers) {
  Names names;
  for (const long number : numbers) names.push_back(std::to_string(number));
  T channel = T::category(name, names);
  channel.numeric_categories = true;
  return channel;
}

template <class T>
nb::class_<T> bind_channel(nb::module_& module, const char* name) {
  return nb::class_<T>(module, name)
      .def_ro("name", &T::name)
      .def_prop_ro("kind", [](const T& channel) { return name_of(channel.kind); })
      .def_ro("size", &T::size)
      .def_ro("categories", &T::categories)
      .def_ro("numeric_categories", &T::numeric_categories, "The categories are numbers, such as ids.")
      .def_static("number", &T::number, "name"_a)
      .def_static("angle", &T::angle, "name"_a, "In radians.")
      .def_static("degrees", &T::degrees, "name"_a)
      .def_static("vector", &T::vector, "name"_a, "size"_a = 2)
      .def_static("category", &T::category, "name"_a, "categories"_a)
      .def_static("category", &numbered_category<T>, "name"_a, "categories"_a);
}

}  // namespace

void bind_schemas(nb::module_& module) {
  bind_channel<Sensor>(module, "Sensor")
      .def_ro("optional", &Sensor::optional)
      .def_ro("fields", &Sensor::fields)
      .def_static("flag", &Sensor::flag, "name"_a)
      .def_static("position", &Sensor::position, "name"_a, "size"_a = 2,
                  "A vector that actions may be relative to.")
      .def_static("array", &Sensor::array, "name"_a, "size"_a)
      .def_static("entities", &Sensor::entities, "name"_a, "fields"_a, "nearest"_a = 4)
      .def("made_optional", [](Sensor sensor) { return std::move(sensor).made_optional(); });

  bind_channel<Actuator>(module, "Actuator")
      .def_static("button", &Actuator::button, "name"_a)
      .def_static("point", &Actuator::point, "name"_a, "size"_a = 2)
      .def_static("target", &Actuator::target, "name"_a, "entities"_a)
      .def(
          "when", [](Actuator actuator, const std::string& flag) { return std::move(actuator).when(flag); },
          "flag"_a, "It rests while this flag sensor is off.")
      .def(
          "within", [](Actuator actuator, float distance) { return std::move(actuator).within(distance); },
          "distance"_a, "Values this close count as the same.")
      .def(
          "moving",
          [](Actuator actuator, const std::string& position) { return std::move(actuator).moving(position); },
          "position"_a, "This vector moves that position sensor, and is learned through roll-outs.");

  nb::class_<Symmetry>(module, "Mirror", "A reflection under which the teacher would behave the same.")
      .def(nb::init<std::uint32_t, float, Names, std::vector<std::pair<std::string, std::string>>>(),
           "axis"_a = 1, "about"_a = 0.0, "negate"_a = nb::list(), "swap"_a = nb::list());

  nb::class_<Schema>(module, "Schema", "The named sensors and actuators of one kind of agent.")
      .def(nb::new_([](std::vector<Sensor> sensors, std::vector<Actuator> actuators, std::string origin,
                       std::optional<Symmetry> mirror, Names zoom) {
             return must(Schema::make({std::move(sensors), std::move(actuators), std::move(origin),
                                       std::move(mirror), std::move(zoom)}));
           }),
           "sensors"_a, "actuators"_a, "origin"_a = "", "mirror"_a = nb::none(), "zoom"_a = nb::list())
      .def_static("load", &read_schema, "path"_a, "From a TOML file.")
      .def_prop_ro("sensors", &Schema::sensors, nb::rv_policy::copy)
      .def_prop_ro("actuators", &Schema::actuators, nb::rv_policy::copy)
      .def_prop_ro("rest_action",
                   [](const Schema& schema) { return action_dict(schema, schema.rest_action()); })
      .def("__repr__", &schema_toml)
      .def("__eq__", &Schema::operator==, nb::is_operator(),
           nb::sig("def __eq__(self, other: object, /) -> bool"));
}

}  // namespace understudy::python
