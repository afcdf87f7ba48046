#include "bindings/web/native/values.hpp"

#include <concepts>

namespace understudy::web {
namespace {

// Each type names its members once, for both directions.

void members(const auto& visit, Channel& c) {
  visit("name", c.name, "kind", c.kind, "size", c.size, "categories", c.categories, "numeric",
        c.numeric_categories, "offset", c.offset);
}

void members(const auto& visit, Sensor& s) {
  members(visit, static_cast<Channel&>(s));
  visit("optional", s.optional, "anchor", s.anchor, "fields", s.fields, "nearest", s.nearest);
}

void members(const auto& visit, Actuator& a) {
  members(visit, static_cast<Channel&>(a));
  visit("list", a.list, "availableWhen", a.available_when, "tolerance", a.tolerance, "rest", a.rest, "moves",
        a.moves);
}

void members(const auto& visit, std::pair<std::string, std::string>& pair) {
  visit("first", pair.first, "second", pair.second);
}

void members(const auto& visit, Symmetry& s) {
  visit("axis", s.axis, "about", s.about, "negate", s.negate, "swap", s.swap);
}

void members(const auto& visit, SchemaSpec& s) {
  visit("sensors", s.sensors, "actuators", s.actuators, "origin", s.origin, "zoom", s.zoom, "mirror",
        s.mirror);
}

void members(const auto& visit, Explanation::Influence& i) {
  visit("sensor", i.sensor, "share", i.share);
}

void members(const auto& visit, Explanation::Alternative& a) {
  visit("value", a.value, "share", a.share, "anchor", a.anchor, "chosen", a.chosen);
}

void members(const auto& visit, Moment& m) {
  visit("recording", m.recording, "episode", m.episode, "time", m.sample.time);
}

void members(const auto& visit, Explanation::Part& p) {
  visit("actuator", p.actuator, "reason", p.reason, "quality", p.quality, "zoomLevel", p.zoom_level,
        "sensors", p.sensors, "alternatives", p.alternatives, "moments", p.moments);
}

void members(const auto& visit, Explanation& e) {
  visit("quality", e.quality, "unfamiliarSensor", e.unfamiliar_sensor, "parts", e.parts);
}

template <class T>
concept Simple = std::is_arithmetic_v<T> || std::same_as<T, std::string>;

struct ToObject {
  val& object;

  void operator()(const char* key, auto& member, auto&... rest) const {
    object.set(key, convert(member));
    if constexpr (sizeof...(rest) > 0) (*this)(rest...);
  }

  template <class T>
  static val convert(T& value) {
    if constexpr (Simple<T>) {
      return val(value);
    } else if constexpr (std::same_as<T, Kind>) {
      return val(std::string(name_of(value)));
    } else if constexpr (requires { value.has_value(); }) {
      return value ? convert(*value) : val::undefined();
    } else if constexpr (requires { value.begin(); }) {
      val list = val::array();
      for (auto& item : value) list.call<void>("push", convert(item));
      return list;
    } else {
      val made = val::object();
      members(ToObject{made}, value);
      return made;
    }
  }
};

/// The wrapper has checked the types. A member that is undefined keeps its default.
struct FromObject {
  const val& object;

  void operator()(const char* key, auto& member, auto&... rest) const {
    if (const val given = object[key]; !given.isUndefined()) convert(given, member);
    if constexpr (sizeof...(rest) > 0) (*this)(rest...);
  }

  template <class T>
  static void convert(const val& given, T& value) {
    if constexpr (Simple<T>) {
      value = given.as<T>();
    } else if constexpr (std::same_as<T, Kind>) {
      const auto name = given.as<std::string>();
      for (int kind = 0; kind <= static_cast<int>(Kind::degrees); ++kind) {
        if (name_of(static_cast<Kind>(kind)) == name) value = static_cast<Kind>(kind);
      }
    } else if constexpr (requires { value.has_value(); }) {
      convert(given, value.emplace());
    } else if constexpr (requires { value.begin(); }) {
      for (const val& item : given) convert(item, value.emplace_back());
    } else {
      members(FromObject{given}, value);
    }
  }
};

}  // namespace

val refusal(const Error& error) {
  return val::module_property("refusal")(static_cast<int>(error.code), error.message);
}

val answer(const Status& status) {
  return status ? val::undefined() : refusal(status.error());
}

val bytes_of(std::string_view bytes) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice");
}

val spec_of(const Schema& schema) {
  return ToObject::convert(const_cast<SchemaSpec&>(schema.spec()));
}

val reasons_of(const Explanation& why) {
  return ToObject::convert(const_cast<Explanation&>(why));
}

Result<Schema> schema_of(const val& spec) {
  SchemaSpec declared;
  FromObject::convert(spec, declared);
  return Schema::make(std::move(declared));
}

}  // namespace understudy::web
