#include "bindings/python/native/values.hpp"

#include <cmath>

#include <nanobind/ndarray.h>

namespace understudy::python {
namespace {

using Floats = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;

Floats floats_of(const std::string& name, nb::handle value) {
  try {
    return nb::cast<Floats>(nb::module_::import_("numpy").attr("ascontiguousarray")(value, "float32"));
  } catch (const nb::python_error&) {
    throw Refusal("'" + name + "' takes numbers, not " + nb::repr(value).c_str());
  }
}

void set(auto& filled, const Channel* channel, const std::string& name, nb::handle value) {
  if (channel == nullptr) throw Refusal("'" + name + "' is not in the schema");
  if (channel->kind == Kind::category) return void(filled.choose(name, nb::str(value).c_str()));
  // NumPy would take several times as long.
  if (PyFloat_Check(value.ptr()) != 0 || PyBool_Check(value.ptr()) != 0)
    return void(filled.set(name, static_cast<float>(PyFloat_AsDouble(value.ptr()))));
  const Floats floats = floats_of(name, value);
  filled.set(name, ValueView(floats.data(), floats.size()));
}

/// A dictionary of some channels' names. Filling a copy of it hashes no text and never grows a table, and a
/// long list of copies holds each name once.
struct Form {
  explicit Form(const auto& channels) {
    for (const Channel& channel : channels) blank[keys.emplace_back(channel.name.c_str())] = nb::none();
  }

  Named filled(const auto& channels, const auto& value_for) const {
    auto copy = nb::steal<Named>(PyDict_Copy(blank.ptr()));
    if (!copy.is_valid()) throw nb::python_error();
    for (std::size_t at = 0; at < keys.size(); ++at) copy[keys[at]] = value_for(channels[at]);
    return copy;
  }

  nb::dict blank;
  std::vector<nb::str> keys;
};

struct Forms {
  Schema schema;
  Form sensors{schema.sensors()};
  Form actuators{schema.actuators()};
};

/// Those of the last schema are kept. They are never destroyed, since Python has ended by then.
std::shared_ptr<const Forms> forms_of(const Schema& schema) {
  static auto& kept = *new std::shared_ptr<const Forms>;
  if (!kept || kept->schema != schema) kept = std::make_shared<const Forms>(Forms{schema});
  return kept;
}

}  // namespace

Values values_of(const std::string& name, nb::handle numbers) {
  const Floats floats = floats_of(name, numbers);
  return {floats.data(), floats.data() + floats.size()};
}

nb::object array_of(ValueView values, std::initializer_list<std::size_t> shape) {
  constexpr float nothing = 0;
  return nb::ndarray<nb::numpy, float>(const_cast<float*>(values.empty() ? &nothing : values.data()), shape)
      .cast(nb::rv_policy::copy);
}

void fill(Situation& situation, const Named& sensors) {
  situation.clear();
  for (const auto [key, value] : sensors) {
    const std::string name = nb::str(key).c_str();
    const Sensor* sensor = situation.schema().sensor(name);
    if (sensor != nullptr && value.is_none()) continue;
    if (sensor == nullptr || sensor->kind != Kind::entities) {
      set(situation, sensor, name, value);
      continue;
    }
    const Floats rows = floats_of(name, value);
    if (rows.size() > 0 && rows.ndim() != 2)
      throw Refusal("'" + name + "' takes a table with a row for each entity");
    for (std::size_t at = 0; at < rows.size(); at += rows.shape(1))
      situation.add(name, ValueView(rows.data() + at, rows.shape(1)));
  }
}

void fill(Action& action, const Named& actuators) {
  action.clear();
  for (const auto [key, value] : actuators) {
    const std::string name = nb::str(key).c_str();
    const Actuator* actuator = action.schema().actuator(name);
    if (actuator == nullptr || !value.is_none()) set(action, actuator, name, value);
  }
}

nb::object value_of(const Channel& channel, ValueView values) {
  if (std::isnan(values[0]) || (channel.kind == Kind::target && values[0] == no_target)) return nb::none();
  switch (channel.kind) {
    case Kind::number:
    case Kind::angle:
    case Kind::degrees:
      return nb::float_(values[0]);
    case Kind::flag:
    case Kind::button:
      return nb::bool_(values[0] != 0);
    case Kind::target:
      return nb::int_(static_cast<int>(values[0]));
    case Kind::category: {
      const nb::object name = nb::cast(channel.categories[static_cast<std::size_t>(values[0])]);
      return channel.numeric_categories ? nb::module_::import_("json").attr("loads")(name) : name;
    }
    default:
      return array_of(values, {values.size()});
  }
}

Named situation_dict(const Schema& schema, ValueView situation) {
  return forms_of(schema)->sensors.filled(schema.sensors(), [&](const Sensor& sensor) {
    if (sensor.kind != Kind::entities) return value_of(sensor, sensor.in(situation));
    const EntityRows rows = schema.rows(sensor, situation);
    return array_of(rows.values, {rows.size(), rows.row_size});
  });
}

Named action_dict(const Schema& schema, ValueView action) {
  return forms_of(schema)->actuators.filled(
      schema.actuators(), [&](const Actuator& actuator) { return value_of(actuator, actuator.in(action)); });
}

}  // namespace understudy::python
