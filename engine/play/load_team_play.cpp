#include <cmath>

#include "engine/play/reading.hpp"

namespace understudy::reading {
namespace {

std::optional<std::size_t> count_of(const Json& json) {
  if (json == "rest") return std::nullopt;
  require(json.is_number() && json == std::floor(json.get<double>()), "count",
          R"(a whole number, or "rest")");
  require_between("count", json.get<double>(), 1, Play::most_players);
  return json.get<std::size_t>();
}

}  // namespace

void read(const Json& json, std::string_view /*key*/, TeamPlay::Role& role) {
  read_named(json, "role", role.name, [&](const Fields& fields) {
    fields.only({"name", "count", "is", "prefer", "nearest", "side"})
        .may("is", role.is)
        .may("prefer", role.prefer)
        .may("nearest", role.nearest)
        .may("side", role.side);
    if (json.contains("count")) role.count = count_of(json["count"]);
  });
}

void read(const Json& json, std::string_view /*key*/, TeamPlay::SubTeam& sub_team) {
  read_named(json, "sub-team", sub_team.name,
             [&](const Fields& fields) { fields.only({"name", "roles"}).need("roles", sub_team.roles); });
}

void read(const Json& json, std::string_view /*key*/, TeamPlay::Task& task) {
  const Fields fields(json, "a task");
  fields.may("for", task.who);
  at_place(task.title(), [&] {
    fields.only({"for", "rules", "repeat", "play"})
        .may("rules", task.steps)
        .may("repeat", task.repeat)
        .may("play", task.play);
  });
}

void read(const Json& json, std::string_view key, TeamPlay::Transition& transition) {
  at_place(key, [&] {
    Fields(json, "a transition")
        .only({"event", "to"})
        .need("event", transition.event)
        .need("to", transition.to);
  });
}

void read(const Json& json, std::string_view /*key*/, TeamPlay::State& state) {
  read_named(json, "state", state.name, [&](const Fields& fields) {
    fields.only({"name", "tasks", "seconds", "on"})
        .may("tasks", state.tasks)
        .may("seconds", state.seconds)
        .may("on", state.on);
  });
}

void read(const Json& json, std::string_view /*key*/, TeamPlay& play) {
  read_named(json, "team play", play.name, [&](const Fields& fields) {
    std::string side = "offence";
    fields.only({"name", "team", "formation", "roles", "sub_teams", "states"})
        .may("team", side)
        .may("formation", play.formation)
        .may("roles", play.roles)
        .may("sub_teams", play.sub_teams)
        .need("states", play.states);
    play.team = team_named(side);
  });
}

}  // namespace understudy::reading
