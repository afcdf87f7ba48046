// The C interface to agents.
#include "sdk/agent.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sdk/c/handles.hpp"
#include "sdk/c/reasons.hpp"

using namespace understudy;
using namespace understudy::c;

namespace {

Agent::Options options_of(const us_agent_options& declared, Sink* journal) {
  if (!std::isfinite(declared.tick_seconds) || declared.tick_seconds < 0)
    refuse({"tick_seconds must be a positive number"});
  Agent::Options options{.seed = declared.seed, .likeliest = declared.likeliest != 0, .journal = journal};
  if (declared.tick_seconds > 0) options.pace.tick_seconds = declared.tick_seconds;
  if (declared.ticks_per_decision > 0) options.pace.ticks_per_decision = declared.ticks_per_decision;
  if (declared.deterministic_ticks > 0) options.deterministic_ticks = declared.deterministic_ticks;
  if (declared.ask_below != 0) options.ask_below = declared.ask_below;
  return options;
}

/// An agent, with the tick that the game is describing to it.
struct Character {
  Character(const Policy& policy, const us_agent_options& options)
      : journal(options.journal.id != 0 ? journals[options.journal.id] : nullptr),
        agent(policy, options_of(options, journal.get())),
        sensed(policy.schema()),
        last_sensed(sensed),
        shown(policy.schema()),
        decided(shown) {
    if (journal && journal->schema() != policy.schema())
      refuse({"the journal was opened with another schema than the policy's", ErrorCode::other_schema});
  }

  /// Nothing carries over, so a sensor that the game forgets is missing, and not stale.
  void end_tick() {
    std::swap(sensed, last_sensed);
    sensed.clear();
    shown.clear();
    showed = false;
  }

  Action& showing() {
    showed = true;
    return shown;
  }

  std::shared_ptr<Journal> journal;
  Agent agent;
  Situation sensed, last_sensed;
  Action shown, decided;
  bool showed = false;
  Reasons reasons;
};

Handles<Character> characters;

us_status with(us_agent agent, const auto& work) {
  return guarded([&] { work(characters[agent.id]); });
}

/// NULL is no values, which the end of the tick then reports as a wrong count.
ValueView view(const float* values, std::size_t count) {
  return {values, values != nullptr ? count : 0};
}

us_status teach(us_agent agent, Status (Agent::*how)(const Situation&, const Action&)) {
  return with(agent, [&](Character& character) {
    const Status taught = (character.agent.*how)(character.sensed, character.shown);
    character.end_tick();
    require(taught);
  });
}

us_status sense(us_agent agent, SensorKey sensor, const float* values, size_t count) {
  return with(agent, [&](Character& character) { character.sensed.set(sensor, view(values, count)); });
}

us_status sense_entity(us_agent agent, SensorKey list, const float* values, size_t count) {
  return with(agent, [&](Character& character) { character.sensed.add(list, view(values, count)); });
}

us_status show(us_agent agent, ActuatorKey actuator, const float* values, size_t count) {
  return with(agent, [&](Character& character) { character.showing().set(actuator, view(values, count)); });
}

[[noreturn]] void refuse_actuator(std::string_view name, const std::string& cause) {
  refuse({"actuator '" + std::string(name) + "' " + cause, ErrorCode::bad_action});
}

us_status read_action(us_agent agent, ActuatorKey key, float* values, size_t count) {
  if (values != nullptr) std::fill_n(values, count, 0.0F);
  return with(agent, [&](const Character& character) {
    const Actuator* actuator = key.in(character.decided.schema());
    if (actuator == nullptr) refuse({"actuator " + key.unknown(), ErrorCode::bad_action});
    if (actuator->size != count)
      refuse_actuator(actuator->name,
                      "has " + std::to_string(actuator->size) + " values, not " + std::to_string(count));
    std::ranges::copy(actuator->in(character.decided.values()), given(values, "values"));
  });
}

}  // namespace

Agent& understudy::c::agent_of(us_agent agent) {
  return characters[agent.id].agent;
}

void understudy::c::destroy_agents() {
  characters.clear();
}

us_status us_agent_create(us_policy policy, const us_agent_options* options, us_agent* agent) {
  return guarded([&] {
    us_agent& made = result(agent, "agent");
    made.id = characters.add(
        std::make_unique<Character>(policies[policy.id], options != nullptr ? *options : us_agent_options{}));
  });
}

us_status us_agent_destroy(us_agent agent) {
  return guarded([&] { characters.take(agent.id); });
}

us_status us_sense(us_agent agent, const char* sensor, const float* values, size_t count) {
  return sense(agent, text(sensor), values, count);
}

us_status us_sense_at(us_agent agent, us_sensor_handle sensor, const float* values, size_t count) {
  return sense(agent, std::bit_cast<SensorHandle>(sensor), values, count);
}

us_status us_sense_category(us_agent agent, const char* sensor, const char* category) {
  return with(agent, [&](Character& character) { character.sensed.choose(text(sensor), text(category)); });
}

us_status us_sense_entity(us_agent agent, const char* list, const float* values, size_t count) {
  return sense_entity(agent, text(list), values, count);
}

us_status us_sense_entity_at(us_agent agent, us_sensor_handle list, const float* values, size_t count) {
  return sense_entity(agent, std::bit_cast<SensorHandle>(list), values, count);
}

us_status us_show(us_agent agent, const char* actuator, const float* values, size_t count) {
  return show(agent, text(actuator), values, count);
}

us_status us_show_at(us_agent agent, us_actuator_handle actuator, const float* values, size_t count) {
  return show(agent, std::bit_cast<ActuatorHandle>(actuator), values, count);
}

us_status us_show_category(us_agent agent, const char* actuator, const char* category) {
  return with(agent,
              [&](Character& character) { character.showing().choose(text(actuator), text(category)); });
}

us_status us_watch(us_agent agent) {
  return teach(agent, &Agent::watch);
}

us_status us_correct(us_agent agent) {
  return teach(agent, &Agent::correct);
}

us_status us_act(us_agent agent, float* quality) {
  if (quality != nullptr) *quality = 0;
  return with(agent, [&](Character& character) {
    const Decision& decision = character.agent.act(character.sensed);
    character.decided.assign(decision.action.values());
    // A link that has failed is reported by the next tick.
    if (character.showed) static_cast<void>(character.agent.shadow(character.shown));
    character.end_tick();
    if (quality != nullptr) *quality = decision.quality;
    require(decision.status);
  });
}

us_status us_act_all(const us_agent* agents, size_t count, float* qualities) {
  return guarded([&] {
    std::optional<Error> first;
    for (std::size_t index = 0; index < count; ++index) {
      const us_status status =
          us_act(given(agents, "agents")[index], qualities != nullptr ? qualities + index : nullptr);
      if (status != US_OK && !first)
        first =
            Error{us_message(), static_cast<ErrorCode>(us_error_code())}.at("agent " + std::to_string(index));
    }
    if (first) refuse(*first);
  });
}

us_status us_action(us_agent agent, const char* actuator, float* values, size_t count) {
  return read_action(agent, text(actuator), values, count);
}

us_status us_action_at(us_agent agent, us_actuator_handle actuator, float* values, size_t count) {
  return read_action(agent, std::bit_cast<ActuatorHandle>(actuator), values, count);
}

us_status us_action_category(us_agent agent, const char* actuator, const char** category) {
  if (category != nullptr) *category = "";
  return with(agent, [&](const Character& character) {
    const std::string_view chosen = character.decided.category(text(actuator));
    if (chosen.data() == nullptr) refuse_actuator(text(actuator), "is not a category of the schema");
    // It views the whole of one of the schema's strings.
    *given(category, "category") = chosen.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
  });
}

us_status us_end_episode(us_agent agent) {
  return with(agent, [](Character& character) { require(character.agent.end_episode()); });
}

us_status us_wants_demonstration(us_agent agent, int32_t* wants) {
  return guarded([&] {
    result(wants, "wants");
    *wants = characters[agent.id].agent.wants_demonstration() ? 1 : 0;
  });
}

us_status us_agent_report(us_agent agent, us_report* report) {
  return guarded([&] {
    result(report, "report");
    const Agent& own = characters[agent.id].agent;
    *report = {static_cast<us_mode>(own.mode()),
               own.decision().quality,
               own.difficulty(),
               own.learning() ? 1 : 0,
               own.wants_demonstration() ? 1 : 0,
               own.policy().sample_count()};
  });
}

us_status us_finish_learning(us_agent agent) {
  return with(agent, [](Character& character) { require(character.agent.finish_learning()); });
}

us_status us_cancel_learning(us_agent agent) {
  return with(agent, [](Character& character) { character.agent.cancel_learning(); });
}

us_status us_set_learning(us_agent agent, int32_t on) {
  return with(agent, [&](Character& character) { character.agent.set_learning(on != 0); });
}

us_status us_set_difficulty(us_agent agent, float difficulty) {
  return with(agent, [&](Character& character) { require(character.agent.set_difficulty(difficulty)); });
}

us_status us_adapt_difficulty(us_agent agent, float lead, float margin) {
  if (!(margin > 0)) return fail(ErrorCode::invalid, "margin must be above 0");
  return us_set_difficulty(agent, adaptive_difficulty(lead, margin));
}

us_status us_state_size(us_agent agent, size_t* size) {
  return guarded([&] {
    result(size, "size");
    *size = characters[agent.id].agent.state_size();
  });
}

us_status us_save_state(us_agent agent, void* bytes, size_t size) {
  return with(agent, [&](const Character& character) {
    require(character.agent.save_state({static_cast<std::byte*>(given(bytes, "bytes")), size}));
  });
}

us_status us_restore_state(us_agent agent, const void* bytes, size_t size) {
  return with(agent, [&](Character& character) {
    require(character.agent.restore_state({static_cast<const std::byte*>(given(bytes, "bytes")), size}));
  });
}

us_status us_explain(us_agent agent, const us_reason** reasons, size_t* count) {
  return guarded([&] {
    result(reasons, "reasons");
    result(count, "count");
    Character& character = characters[agent.id];
    character.reasons.describe(require(character.agent.explain(character.last_sensed)));
    *reasons = character.reasons.list().data();
    *count = character.reasons.list().size();
  });
}
