#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "core/file.hpp"
#include "engine/play/check.hpp"
#include "engine/play/file.hpp"
#include "engine/play/reading.hpp"

namespace understudy::reading {
namespace {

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

}  // namespace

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

void read(const Json& json, std::string_view /*key*/, Assignment& player) {
  read_named(json, "player", player.name, [&](const Fields& fields) {
    std::string side;
    fields.only({"name", "team", "role", "at", "forty", "weight", "strength", "rules"})
        .need("team", side)
        .need("at", player.at)
        .may("role", player.role)
        .may("forty", player.forty)
        .may("weight", player.weight)
        .may("strength", player.strength)
        .may("rules", player.steps);
    player.team = team_named(side);
  });
}

}  // namespace understudy::reading

namespace understudy {
namespace {

using reading::Fields;
using reading::Json;

constexpr std::size_t most_megabytes = 16;
constexpr int deepest = 16;
constexpr int most_objects = 10'000;

Json parse(std::string_view text) {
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
  if (version != 1 && version != 2 && version != play_format_version) {
    throw Refusal(formatted("it is in play format {}, and this Understudy reads up to format {}; {}", version,
                            play_format_version,
                            version > play_format_version ? "update Understudy" : "correct 'version'"));
  }
  Play play{.referee = version > 1};
  fields
      .only({"version", "game", "name", "notes", "tags", "variant_of", "seconds", "collisions", "referee",
             "ball", "events", "players", "map", "team_plays", "calls", "caller"})
      .may("game", play.game)
      .may("name", play.name)
      .may("notes", play.notes)
      .may("tags", play.tags)
      .may("variant_of", play.variant_of)
      .may("seconds", play.seconds)
      .may("collisions", play.collisions)
      .may("referee", play.referee)
      .may("events", play.cues)
      .may("map", play.map)
      .may("team_plays", play.team_plays)
      .may("calls", play.calls)
      .may("caller", play.caller);
  if (play.team_plays.empty() || json.contains("players") || json.contains("ball"))
    fields.need("ball", play.ball).need("players", play.players);
  return play;
}

}  // namespace

Play parse_play(std::string_view text) {
  if (text.empty()) throw Refusal("the file is empty");
  Play play = play_of(parse(text));
  check_play(play);
  return play;
}

Play load_play(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = most_megabytes << 20;
  const std::string text = must(read_file(file, most_bytes + 1));
  return at_place(file.string(), [&] {
    if (text.size() > most_bytes) throw Refusal(formatted("a play is at most {} MB", most_megabytes));
    return parse_play(text);
  });
}

}  // namespace understudy
