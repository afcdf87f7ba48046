#include "bindings/godot/native/calls.hpp"

#include <deque>
#include <vector>

#include <understudy.h>

namespace understudy::godot {
namespace {

/// Holds text still while the library reads it.
class Texts {
 public:
  const char* operator()(const Variant& text) { return kept_.emplace_back(text.text()).c_str(); }

 private:
  std::deque<std::string> kept_;
};

std::uint32_t small(const Variant& whole) {
  return static_cast<std::uint32_t>(whole.whole());
}

/// Makes a policy with `make`, from a dictionary that has the members of a us_schema.
Variant with_schema(const Variant& declared, const auto& make) {
  Texts text;
  std::vector<us_sensor> sensors(declared["sensors"].size());
  for (std::size_t at = 0; at < sensors.size(); ++at) {
    const Variant one = declared["sensors"].at(at);
    sensors[at] = {text(one["name"]),     static_cast<us_kind>(small(one["kind"])),
                   small(one["size"]),    text(one["categories"]),
                   text(one["field_of"]), small(one["nearest"]),
                   one["optional"].flag()};
  }
  std::vector<us_actuator> actuators(declared["actuators"].size());
  for (std::size_t at = 0; at < actuators.size(); ++at) {
    const Variant one = declared["actuators"].at(at);
    actuators[at] = {text(one["name"]),
                     static_cast<us_kind>(small(one["kind"])),
                     small(one["size"]),
                     text(one["categories"]),
                     text(one["list"]),
                     text(one["when"]),
                     static_cast<float>(one["tolerance"].number())};
  }
  const Variant flip = declared["mirror"];
  const us_mirror mirror{small(flip["axis"]), static_cast<float>(flip["about"].number()),
                         text(flip["negate"]), text(flip["swap"])};
  const us_schema schema{sensors.data(),
                         sensors.size(),
                         actuators.data(),
                         actuators.size(),
                         text(declared["origin"]),
                         text(declared["zoom"]),
                         flip.flag() ? &mirror : nullptr,
                         declared["max_samples"].whole()};
  us_policy policy{};
  make(&schema, &policy);
  return policy.id;
}

/// For a function whose last argument gets a new handle.
template <class Handle>
Variant made(const auto& function, auto... arguments) {
  Handle handle{};
  function(arguments..., &handle);
  return handle.id;
}

/// For a function of one handle.
template <auto function>
Variant on_handle(Arguments in) {
  return function({in[0].whole()}) == US_OK;
}

/// For a function of an agent, a name and values.
template <auto function>
Variant give_values(Arguments in) {
  const Variant values = in[2];
  const std::span floats = values.floats();
  return function({in[0].whole()}, in[1].text().c_str(), floats.data(), floats.size()) == US_OK;
}

template <auto function>
Variant give_category(Arguments in) {
  return function({in[0].whole()}, in[1].text().c_str(), in[2].text().c_str()) == US_OK;
}

template <auto function>
Variant save(Arguments in) {
  return function({in[0].whole()}, in[1].text().c_str()) == US_OK;
}

Variant set_background(Arguments in) {
  const us_background options{in[0].number(), in[1].whole(), in[2].flag()};
  return us_set_background(&options) == US_OK;
}

Variant policy_create(Arguments in) {
  return with_schema(in[0], us_policy_create);
}

Variant policy_conform(Arguments in) {
  return with_schema(in[1], [&](const us_schema* schema, us_policy* policy) {
    us_policy_conform({in[0].whole()}, schema, policy);
  });
}

Variant policy_learn(Arguments in) {
  Texts text;
  std::vector<const char*> journals(in[0].size());
  for (std::size_t at = 0; at < journals.size(); ++at) journals[at] = text(in[0].at(at));
  return made<us_policy>(us_policy_learn, journals.data(), journals.size());
}

Variant policy_from_bytes(Arguments in) {
  const Variant array = in[0];
  const std::span bytes = array.bytes();
  return made<us_policy>(us_policy_from_bytes, bytes.empty() ? static_cast<const void*>("") : bytes.data(),
                         bytes.size());
}

Variant policy_ship(Arguments in) {
  return made<us_policy>(us_policy_ship, us_policy{in[0].whole()});
}

Variant policy_to_bytes(Arguments in) {
  void* bytes = nullptr;
  std::size_t size = 0;
  us_policy_to_bytes({in[0].whole()}, &bytes, &size);
  Variant copy(std::span(static_cast<const std::uint8_t*>(bytes), size));
  us_free(bytes);
  return copy;
}

Variant policy_sample_count(Arguments in) {
  std::size_t count = 0;
  us_policy_sample_count({in[0].whole()}, &count);
  return std::uint64_t{count};
}

Variant find_actuator(Arguments in) {
  return made<us_actuator_handle>(us_find_actuator, us_policy{in[0].whole()}, in[1].text().c_str());
}

Variant journal_open(Arguments in) {
  return made<us_journal>(us_journal_open, in[0].text().c_str(), us_policy{in[1].whole()});
}

Variant agent_create(Arguments in) {
  const Variant given = in[1];
  const us_agent_options options{given["tick_seconds"].number(),
                                 given["seed"].whole(),
                                 {given["journal"].whole()},
                                 small(given["ticks_per_decision"]),
                                 small(given["deterministic_ticks"]),
                                 static_cast<float>(given["ask_below"].number()),
                                 given["likeliest"].flag()};
  return made<us_agent>(us_agent_create, us_policy{in[0].whole()}, &options);
}

/// Whether it went well, and the quality.
Variant act(Arguments in) {
  float quality = 0;
  const bool well = us_act({in[0].whole()}, &quality) == US_OK;
  return Variant::array({well, double{quality}});
}

Variant action_at(Arguments in) {
  std::vector<float> values(small(in[2]));
  if (us_action_at({in[0].whole()}, {in[1].whole()}, values.data(), values.size()) != US_OK) values.clear();
  return std::span<const float>(values);
}

Variant wants_demonstration(Arguments in) {
  std::int32_t wants = 0;
  us_wants_demonstration({in[0].whole()}, &wants);
  return wants != 0;
}

Variant set_learning(Arguments in) {
  return us_set_learning({in[0].whole()}, in[1].flag()) == US_OK;
}

Variant set_difficulty(Arguments in) {
  return us_set_difficulty({in[0].whole()}, static_cast<float>(in[1].number())) == US_OK;
}

Variant save_state(Arguments in) {
  std::size_t size = 0;
  us_state_size({in[0].whole()}, &size);
  std::vector<std::uint8_t> state(size);
  if (size > 0 && us_save_state({in[0].whole()}, state.data(), size) != US_OK) state.clear();
  return std::span<const std::uint8_t>(state);
}

Variant restore_state(Arguments in) {
  const Variant array = in[1];
  const std::span state = array.bytes();
  return us_restore_state({in[0].whole()}, state.data(), state.size()) == US_OK;
}

Variant reward(Arguments in) {
  return us_reward_named({in[0].whole()}, in[1].text().c_str(), static_cast<float>(in[2].number())) == US_OK;
}

/// Whether it went well, and the members of the us_match.
Variant next_match(Arguments in) {
  Texts text;
  const us_game game{{{in[0].whole()}, {in[1].whole()}}, text(in[2]), text(in[3])};
  us_match match{};
  const bool well = us_next_match(&game, &match) == US_OK;
  return Variant::array({well, match.wanted != 0, match.seed, static_cast<std::uint64_t>(match.scripts[0]),
                         static_cast<std::uint64_t>(match.scripts[1])});
}

/// Each reason is an array of its members.
Variant explain(Arguments in) {
  const us_reason* reasons = nullptr;
  std::size_t count = 0;
  us_explain({in[0].whole()}, &reasons, &count);
  Variant all = Variant::array();
  for (const us_reason& reason : std::span(reasons, count))
    all.append(Variant::array(
        {static_cast<std::uint64_t>(reason.kind), reason.actuator, reason.text, reason.amount}));
  return all;
}

constexpr GDExtensionVariantType flag = GDEXTENSION_VARIANT_TYPE_BOOL, whole = GDEXTENSION_VARIANT_TYPE_INT,
                                 string = GDEXTENSION_VARIANT_TYPE_STRING,
                                 array = GDEXTENSION_VARIANT_TYPE_ARRAY,
                                 bytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                                 floats = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;

constexpr Call table[] = {
    {"message", string, [](Arguments) { return Variant(us_message()); }},
    {"error_code", whole, [](Arguments) { return Variant(static_cast<std::uint64_t>(us_error_code())); }},
    {"set_background", flag, set_background},
    {"policy_create", whole, policy_create},
    {"policy_conform", whole, policy_conform},
    {"policy_learn", whole, policy_learn},
    {"policy_from_bytes", whole, policy_from_bytes},
    {"policy_ship", whole, policy_ship},
    {"policy_save", flag, save<us_policy_save>},
    {"policy_save_over", flag, save<us_policy_save_over>},
    {"policy_to_bytes", bytes, policy_to_bytes},
    {"policy_sample_count", whole, policy_sample_count},
    {"policy_destroy", flag, on_handle<us_policy_destroy>},
    {"find_actuator", whole, find_actuator},
    {"journal_open", whole, journal_open},
    {"journal_sync", flag, on_handle<us_journal_sync>},
    {"journal_destroy", flag, on_handle<us_journal_destroy>},
    {"agent_create", whole, agent_create},
    {"agent_destroy", flag, on_handle<us_agent_destroy>},
    {"sense", flag, give_values<us_sense>},
    {"sense_entity", flag, give_values<us_sense_entity>},
    {"sense_category", flag, give_category<us_sense_category>},
    {"show", flag, give_values<us_show>},
    {"show_category", flag, give_category<us_show_category>},
    {"watch", flag, on_handle<us_watch>},
    {"correct", flag, on_handle<us_correct>},
    {"act", array, act},
    {"action_at", floats, action_at},
    {"end_episode", flag, on_handle<us_end_episode>},
    {"wants_demonstration", flag, wants_demonstration},
    {"finish_learning", flag, on_handle<us_finish_learning>},
    {"cancel_learning", flag, on_handle<us_cancel_learning>},
    {"set_learning", flag, set_learning},
    {"set_difficulty", flag, set_difficulty},
    {"save_state", bytes, save_state},
    {"restore_state", flag, restore_state},
    {"explain", array, explain},
    {"reward", flag, reward},
    {"serving", flag, [](Arguments) { return Variant(us_serving() != 0); }},
    {"next_match", array, next_match},
    {"join", flag, [](Arguments in) { return Variant(us_join({in[0].whole()}, small(in[1])) == US_OK); }},
};

}  // namespace

std::span<const Call> calls() {
  return table;
}

}  // namespace understudy::godot
