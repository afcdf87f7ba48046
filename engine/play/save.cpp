#include <algorithm>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/json.hpp"
#include "engine/play/check.hpp"
#include "engine/play/file.hpp"

namespace understudy {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr std::size_t line_width = 110;

OrderedJson json_of(double number) {
  return number == std::floor(number) ? OrderedJson(std::lround(number)) : OrderedJson(number);
}

OrderedJson json_of(const std::string& text) {
  return text;
}

template <int Size>
OrderedJson json_of(const glm::vec<Size, double>& point) {
  OrderedJson json = OrderedJson::array();
  for (int axis = 0; axis < Size; ++axis) json.push_back(json_of(point[axis]));
  return json;
}

OrderedJson json_of(const Play::Cue& cue) {
  return {{"name", cue.event}, {"time", json_of(cue.time)}};
}

OrderedJson json_of(const WrittenStep& step);
OrderedJson json_of(const Mark& mark);
OrderedJson json_of(const Assignment& player);
OrderedJson json_of(const TeamPlay& play);
OrderedJson json_of(const TeamPlay::Role& role);
OrderedJson json_of(const TeamPlay::Task& task);
OrderedJson json_of(const TeamPlay::State& state);

OrderedJson json_of(const TeamPlay::SubTeam& sub_team) {
  return {{"name", sub_team.name}, {"roles", sub_team.roles}};
}

OrderedJson json_of(const TeamPlay::Transition& transition) {
  return {{"event", transition.event}, {"to", transition.to}};
}

template <class T>
OrderedJson json_of(const std::vector<T>& items) {
  OrderedJson json = OrderedJson::array();
  for (const T& item : items) json.push_back(json_of(item));
  return json;
}

/// Leaves out an empty text or list.
void put(OrderedJson& json, const char* key, const auto& value) {
  if (!value.empty()) json[key] = json_of(value);
}

OrderedJson json_of(const WrittenStep& step) {
  OrderedJson rules = OrderedJson::array();
  for (const WrittenRule& rule : step) {
    OrderedJson json{{"rule", rule.type}};
    for (const auto& [key, setting] : rule.settings) {
      json[key] = std::visit([](const auto& value) { return json_of(value); }, setting);
    }
    rules.push_back(std::move(json));
  }
  return rules.size() == 1 ? rules[0] : rules;
}

OrderedJson json_of(const Assignment& player) {
  OrderedJson json{{"name", player.name},
                   {"team", player.neutral     ? "neutral"
                            : player.team == 0 ? "offence"
                                               : "defence"}};
  put(json, "role", player.role);
  put(json, "bib", player.bib);
  json["at"] = json_of(player.at);
  if (player.forty) json["forty"] = json_of(*player.forty);
  if (player.weight) json["weight"] = json_of(*player.weight);
  if (player.strength) json["strength"] = json_of(*player.strength);
  json["rules"] = json_of(player.steps);
  return json;
}

OrderedJson json_of(const Play::Ball& ball) {
  OrderedJson json{{"at", json_of(ball.at)}};
  put(json, "carriers", ball.carriers);
  if (ball.frame_rate != usual_frame_rate) json["frame_rate"] = json_of(ball.frame_rate);
  put(json, "track", ball.track);
  return json;
}

OrderedJson json_of(const Mark& mark) {
  OrderedJson json{{"kind", mark.kind}, {"at", json_of(mark.at)}};
  if (mark.has_two_ends()) json["to"] = json_of(mark.to);
  put(json, "text", mark.text);
  put(json, "colour", mark.colour);
  return json;
}

OrderedJson json_of(const Board& board) {
  OrderedJson json = OrderedJson::object();
  if (board.pitch != Vec2{}) json["pitch"] = json_of(board.pitch);
  if (!board.lines) json["lines"] = false;
  if (board.offside) json["offside"] = true;
  if (board.live) json["live"] = true;
  put(json, "restart", board.restart);
  put(json, "marks", board.marks);
  return json;
}

OrderedJson json_of(const TeamPlay::Role& role) {
  OrderedJson json{{"name", role.name}};
  if (role.count != 1) json["count"] = role.count ? OrderedJson(*role.count) : OrderedJson("rest");
  put(json, "is", role.is);
  put(json, "prefer", role.prefer);
  put(json, "nearest", role.nearest);
  put(json, "side", role.side);
  return json;
}

OrderedJson json_of(const TeamPlay::Task& task) {
  OrderedJson json = OrderedJson::object();
  put(json, "for", task.who);
  put(json, "play", task.play);
  if (task.repeat) json["repeat"] = true;
  put(json, "rules", task.steps);
  return json;
}

OrderedJson json_of(const TeamPlay::State& state) {
  OrderedJson json{{"name", state.name}};
  if (state.seconds) json["seconds"] = json_of(*state.seconds);
  put(json, "tasks", state.tasks);
  put(json, "on", state.on);
  return json;
}

OrderedJson json_of(const TeamPlay& play) {
  OrderedJson json{{"name", play.name}};
  if (play.team != 0) json["team"] = "defence";
  put(json, "formation", play.formation);
  put(json, "roles", play.roles);
  put(json, "sub_teams", play.sub_teams);
  put(json, "states", play.states);
  return json;
}

/// The earliest format that reads back as this play.
int version_for(const Play& play) {
  Play upgraded = play;
  grammar_of(play).upgrade(upgraded);
  const auto bibbed = [](const Assignment& player) { return !player.bib.empty(); };
  if (upgraded != play || grammar_of(play).roster.has_board() || std::ranges::any_of(play.players, bibbed))
    return 5;
  return !play.level.empty() || !play.defence.empty() ? 4 : play.team_plays.empty() ? 2 : 3;
}

OrderedJson json_of(const Play& play) {
  OrderedJson json{{"version", version_for(play)}, {"game", play.game}, {"name", play.name}};
  put(json, "notes", play.notes);
  put(json, "tags", play.tags);
  put(json, "variant_of", play.variant_of);
  put(json, "level", play.level);
  put(json, "defence", play.defence);
  json["seconds"] = json_of(play.seconds);
  json["collisions"] = play.collisions;
  if (!play.referee) json["referee"] = false;
  if (!play.placed_by_game()) json["ball"] = json_of(play.ball);
  if (play.board != Board{}) json["board"] = json_of(play.board);
  put(json, "events", play.cues);
  put(json, "map", play.map);
  put(json, "calls", play.calls);
  put(json, "caller", play.caller);
  put(json, "team_plays", play.team_plays);
  if (!play.placed_by_game()) json["players"] = json_of(play.players);
  return json;
}

/// Whatever fits on a line gets one, as does a list of points; the library would give each number its own.
std::string laid_out(const OrderedJson& json, const std::string& indent) {
  if (!json.is_structured()) return json_text(json);
  const std::string deeper = indent + "  ";
  std::string flat;
  std::string tall;
  for (const auto& [key, value] : json.items()) {
    const std::string item =
        (json.is_object() ? OrderedJson(key).dump() + ": " : "") + laid_out(value, deeper);
    flat.append(flat.empty() ? "" : ", ").append(item);
    tall.append(tall.empty() ? "\n" : ",\n").append(deeper).append(item);
  }
  const bool points = json.is_array() && !json.empty() && json[0].is_array() && json[0][0].is_number();
  const bool fits = indent.size() + flat.size() < line_width && flat.find('\n') == std::string::npos;
  const std::string body = points || fits ? flat : tall + "\n" + indent;
  return json.is_object() ? "{" + body + "}" : "[" + body + "]";
}

/// Whether it is as `match` and `run` save one: nothing but tracks, in our own layout.
bool is_untouched_clip(const std::filesystem::path& file) {
  const auto only_tracked = [](const Assignment& player) {
    return player.steps.size() == 1 && player.steps[0].size() == 1 && player.steps[0][0].type == "track";
  };
  try {
    const Play play = load_play(file);
    return !play.ball.track.empty() && std::ranges::all_of(play.players, only_tracked) &&
           play.notes.empty() && play.tags.empty() && play.team_plays.empty() &&
           text_of(play) == must(read_file(file));
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace

std::string text_of(const Play& play) {
  return laid_out(json_of(play), "") + "\n";
}

std::string text_of(const PracticePlan& plan) {
  OrderedJson json{{"version", PracticePlan::format_version}, {"name", plan.name}};
  put(json, "notes", plan.notes);
  json["blocks"] = OrderedJson::array();
  for (const PracticePlan::Block& block : plan.blocks) {
    OrderedJson& written =
        json["blocks"].emplace_back(OrderedJson{{"name", block.name}, {"minutes", json_of(block.minutes)}});
    put(written, "notes", block.notes);
    if (block.play) written["play"] = json_of(*block.play);
  }
  return laid_out(json, "") + "\n";
}

void save_play(const Play& play, const std::filesystem::path& file, Force force) {
  at_place(file.string(), [&] { check_play(play); });
  const std::string text = text_of(play);
  const auto loss = [&](const std::filesystem::path& old) {
    return is_untouched_clip(old) ? "" : Successor::with_bytes(text).loss(old);
  };
  must(save_file(file, text, {.loss = loss}, force));
}

}  // namespace understudy
