#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "engine/play/check.hpp"
#include "engine/play/file.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_megabytes = 16;
constexpr int deepest = 20;
constexpr int most_objects = 10'000;

void require(bool holds, std::string_view key, std::string_view what) {
  if (!holds) throw Refusal(formatted("'{}' must be {}", key, what));
}

void read(const Json& json, std::string_view key, double& number) {
  require(json.is_number(), key, "a number without quotes");
  number = json.get<double>();
}

void read(const Json& json, std::string_view key, std::optional<double>& number) {
  read(json, key, number.emplace());
}

void read(const Json& json, std::string_view key, bool& flag) {
  require(json.is_boolean(), key, "true or false");
  flag = json.get<bool>();
}

void read(const Json& json, std::string_view key, std::string& text) {
  require(json.is_string(), key, "text in quotes");
  text = json.get<std::string>();
}

template <int Size>
void read(const Json& json, std::string_view key, glm::vec<Size, double>& point) {
  if (!json.is_array() || json.size() != Size || !std::ranges::all_of(json, &Json::is_number)) {
    throw Refusal(formatted("'{}' has {:.40} where a point {} belongs", key, json.dump(),
                            Size == 2 ? "[x, y]" : "[x, y, height]"));
  }
  for (int axis = 0; axis < Size; ++axis) point[axis] = json[axis].get<double>();
}

void read(const Json& json, std::string_view key, WrittenStep& step);
void read(const Json& json, std::string_view key, Play::Ball& ball);
void read(const Json& json, std::string_view key, Play::Cue& cue);
void read(const Json& json, std::string_view key, PracticePlan::Block& block);
void read(const Json& json, std::string_view key, Mark& mark);
void read(const Json& json, std::string_view key, Board& board);
void read(const Json& json, std::string_view key, Assignment& player);
void read(const Json& json, std::string_view key, TeamPlay& play);
void read(const Json& json, std::string_view key, TeamPlay::Role& role);
void read(const Json& json, std::string_view key, TeamPlay::SubTeam& sub_team);
void read(const Json& json, std::string_view key, TeamPlay::Task& task);
void read(const Json& json, std::string_view key, TeamPlay::Transition& transition);
void read(const Json& json, std::string_view key, TeamPlay::State& state);

template <class T>
void read(const Json& json, std::string_view key, std::vector<T>& items) {
  require(json.is_array(), key, "a list in square brackets");
  for (const Json& item : json) read(item, key, items.emplace_back());
}

/// The keys of one JSON object.
class Fields {
 public:
  Fields(const Json& json, std::string_view what) : json_(json) {
    if (!json.is_object()) throw Refusal(formatted("expected {} in braces, not {:.40}", what, json.dump()));
  }

  const Fields& only(std::initializer_list<std::string_view> known) const {
    for (const auto& [key, value] : json_.items()) {
      if (std::ranges::count(known, key) == 0) {
        throw Refusal(formatted("unknown key '{}'; choose {}", key, one_of(known)));
      }
    }
    return *this;
  }

  template <class T>
  const Fields& may(std::string_view key, T& value) const {
    if (json_.contains(key)) read(json_.at(key), key, value);
    return *this;
  }

  template <class T>
  const Fields& need(std::string_view key, T& value) const {
    if (!json_.contains(key)) throw Refusal(formatted("'{}' is missing", key));
    return may(key, value);
  }

 private:
  const Json& json_;
};

/// Reads its name, and puts that in front of any refusal of the rest.
void read_named(const Json& json, std::string_view what, std::string& name, const auto& read_rest) {
  const Fields fields(json, formatted("a {}", what));
  at_place(formatted("{} {:.60}", what, json.dump()), [&] { fields.need("name", name); });
  at_place(formatted("{} '{}'", what, name), [&] { read_rest(fields); });
}

int team_named(std::string_view written) {
  const std::string side = lower_case(trimmed(written));
  if (side == "offence" || side == "offense") return 0;
  if (side == "defence" || side == "defense") return 1;
  throw Refusal(formatted("'team' cannot be '{}'; choose offence or defence", side));
}

WrittenRule rule_of(const Json& json) {
  WrittenRule rule;
  Fields(json, "a rule").need("rule", rule.type);
  at_place(rule.type, [&] {
    for (const auto& [key, value] : json.items()) {
      if (key == "rule") continue;
      Setting& setting = rule.settings[key];
      if (value.is_object() || (value.is_array() && !value.empty() && value[0].is_object())) {
        read(value, key, setting.emplace<WrittenStep>());
      } else if (value.is_array()) {
        read(value, key, setting.emplace<std::vector<Vec2>>());
      } else if (value.is_string()) {
        setting = value.get<std::string>();
      } else {
        require(value.is_number(), key, "given a value other than true, false or null");
        setting = value.get<double>();
      }
    }
  });
  return rule;
}

void read(const Json& json, std::string_view /*key*/, WrittenStep& step) {
  for (const Json& rule : json.is_array() ? json : Json::array({json})) step.push_back(rule_of(rule));
}

void read(const Json& json, std::string_view key, Play::Ball& ball) {
  at_place(key, [&] {
    Fields(json, "the ball")
        .only({"at", "carriers", "track", "frame_rate"})
        .need("at", ball.at)
        .may("carriers", ball.carriers)
        .may("track", ball.track)
        .may("frame_rate", ball.frame_rate);
  });
}

void read(const Json& json, std::string_view key, Play::Cue& cue) {
  at_place(key, [&] {
    Fields(json, "an event").only({"name", "time"}).need("name", cue.event).need("time", cue.time);
  });
}

void read(const Json& json, std::string_view key, Mark& mark) {
  at_place(key, [&] {
    const Fields fields(json, "a mark");
    fields.only({"kind", "at", "to", "text", "colour"})
        .need("kind", mark.kind)
        .need("at", mark.at)
        .may("text", mark.text)
        .may("colour", mark.colour);
    if (mark.has_two_ends()) fields.need("to", mark.to);
  });
}

void read(const Json& json, std::string_view key, Board& board) {
  at_place(key, [&] {
    Fields(json, "the board")
        .only({"pitch", "lines", "offside", "live", "restart", "marks"})
        .may("pitch", board.pitch)
        .may("lines", board.lines)
        .may("offside", board.offside)
        .may("live", board.live)
        .may("restart", board.restart)
        .may("marks", board.marks);
  });
}

void read(const Json& json, std::string_view /*key*/, Assignment& player) {
  read_named(json, "player", player.name, [&](const Fields& fields) {
    std::string side;
    fields.only({"name", "team", "role", "at", "forty", "weight", "strength", "bib", "rules"})
        .need("team", side)
        .need("at", player.at)
        .may("role", player.role)
        .may("forty", player.forty)
        .may("weight", player.weight)
        .may("strength", player.strength)
        .may("bib", player.bib)
        .may("rules", player.steps);
    player.neutral = same_ignoring_case(trimmed(side), "neutral");
    player.team = player.neutral ? 0 : team_named(side);
  });
}

std::optional<std::size_t> count_of(const Json& json) {
  if (json == "rest") return std::nullopt;
  require(json.is_number() && json == std::floor(json.get<double>()), "count",
          R"(a whole number, or "rest")");
  require_between("count", json.get<double>(), 1, Play::most_players);
  return json.get<std::size_t>();
}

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

Json parse(std::string_view text) {
  if (text.empty()) throw Refusal("the file is empty");
  std::vector<std::set<std::string>> open_objects;
  int objects = 0;
  const auto guard = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > deepest) throw Refusal("its brackets nest too deeply for a play");
    if (event == Json::parse_event_t::object_start) {
      if (++objects > most_objects)
        throw Refusal(formatted("it has over {} players and rules", most_objects));
      open_objects.emplace_back();
    }
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event == Json::parse_event_t::key && !open_objects.back().insert(value.get<std::string>()).second) {
      throw Refusal(formatted("the key {} comes twice in one pair of braces; keep one", value.dump()));
    }
    return true;
  };
  try {
    return Json::parse(text, guard, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw Refusal(formatted("not a play in UTF-8 JSON: {:.200}", what.substr(what.find(']') + 2)));
  }
}

Play play_of(const Json& json) {
  const Fields fields(json, "a play");
  double version = 0;
  fields.need("version", version);
  if (version < 1 || version > play_format_version || version != std::floor(version)) {
    throw Refusal(formatted("it is in play format {}, and this Understudy reads up to format {}; {}", version,
                            play_format_version,
                            version > play_format_version ? "update Understudy" : "correct 'version'"));
  }
  Play play{.referee = version > 1};
  fields
      .only({"version", "game", "name", "notes", "tags", "variant_of", "level", "defence", "seconds",
             "collisions", "referee", "ball", "events", "players", "map", "team_plays", "calls", "caller",
             "board"})
      .may("game", play.game)
      .may("name", play.name)
      .may("notes", play.notes)
      .may("tags", play.tags)
      .may("variant_of", play.variant_of)
      .may("level", play.level)
      .may("defence", play.defence)
      .may("seconds", play.seconds)
      .may("collisions", play.collisions)
      .may("referee", play.referee)
      .may("events", play.cues)
      .may("map", play.map)
      .may("team_plays", play.team_plays)
      .may("calls", play.calls)
      .may("caller", play.caller)
      .may("board", play.board);
  if (play.team_plays.empty() || json.contains("players") || json.contains("ball"))
    fields.need("ball", play.ball).need("players", play.players);
  check_play(play);
  if (version < 5) grammar_of(play).upgrade(play);
  return play;
}

void read(const Json& json, std::string_view /*key*/, PracticePlan::Block& block) {
  read_named(json, "block", block.name, [&](const Fields& fields) {
    fields.only({"name", "minutes", "notes", "play"})
        .need("minutes", block.minutes)
        .may("notes", block.notes);
    require_between("minutes", block.minutes, 0, PracticePlan::most_minutes);
    if (json.contains("play")) block.play = play_of(json["play"]);
  });
}

PracticePlan practice_plan_of(const Json& json) {
  const Fields fields(json, "a practice plan");
  double version = 0;
  fields.need("version", version);
  if (version != PracticePlan::format_version) {
    throw Refusal(
        formatted("it is in practice format {}, and this Understudy reads format {}; {}", version,
                  PracticePlan::format_version,
                  version > PracticePlan::format_version ? "update Understudy" : "correct 'version'"));
  }
  PracticePlan plan;
  fields.only({"version", "name", "notes", "blocks"})
      .may("name", plan.name)
      .may("notes", plan.notes)
      .need("blocks", plan.blocks);
  if (plan.blocks.size() > PracticePlan::most_blocks)
    throw Refusal(formatted("it has over {} blocks", PracticePlan::most_blocks));
  return plan;
}

template <class T>
T load(const std::filesystem::path& file, std::string_view what, T (*of)(const Json&)) {
  constexpr std::size_t most_bytes = most_megabytes << 20;
  const std::string text = must(read_file(file, most_bytes + 1));
  return at_place(file.string(), [&] {
    if (text.size() > most_bytes) throw Refusal(formatted("{} is at most {} MB", what, most_megabytes));
    return of(parse(text));
  });
}

}  // namespace

Play parse_play(std::string_view text) {
  return play_of(parse(text));
}

Play load_play(const std::filesystem::path& file) {
  return load(file, "a play", play_of);
}

PracticePlan load_practice_plan(const std::filesystem::path& file) {
  return load(file, "a practice plan", practice_plan_of);
}

}  // namespace understudy
