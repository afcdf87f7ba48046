#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "core/file.hpp"
#include "datasets/text.hpp"
#include "sim/play/check.hpp"
#include "sim/play/file.hpp"
#include "sim/play/wording.hpp"

namespace understudy {
namespace {

using Json = nlohmann::json;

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
        throw Refusal(std::format("it has over {} players and rules", most_objects));
      open_objects.emplace_back();
    }
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event == Json::parse_event_t::key && !open_objects.back().insert(value.get<std::string>()).second) {
      throw Refusal(std::format("the key {} comes twice in one pair of braces; keep one", value.dump()));
    }
    return true;
  };
  try {
    return Json::parse(text, guard, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw Refusal(std::format("not a play in UTF-8 JSON: {:.200}", what.substr(what.find(']') + 2)));
  }
}

void require(bool holds, std::string_view key, std::string_view what) {
  if (!holds) throw Refusal(std::format("'{}' must be {}", key, what));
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
    throw Refusal(std::format("'{}' has {:.40} where a point {} belongs", key, json.dump(),
                              Size == 2 ? "[x, y]" : "[x, y, height]"));
  }
  for (int axis = 0; axis < Size; ++axis) point[axis] = json[axis].get<double>();
}

void read(const Json& json, std::string_view key, WrittenStep& step);
void read(const Json& json, std::string_view key, Play::Ball& ball);
void read(const Json& json, std::string_view key, Play::Cue& cue);
void read(const Json& json, std::string_view key, Assignment& player);

template <class T>
void read(const Json& json, std::string_view key, std::vector<T>& items) {
  require(json.is_array(), key, "a list in square brackets");
  for (const Json& item : json) read(item, key, items.emplace_back());
}

/// The keys of one JSON object.
class Fields {
 public:
  Fields(const Json& json, std::string_view what) : json_(json) {
    if (!json.is_object()) throw Refusal(std::format("expected {} in braces, not {:.40}", what, json.dump()));
  }

  const Fields& only(std::initializer_list<std::string_view> known) const {
    for (const auto& [key, value] : json_.items()) {
      if (std::ranges::count(known, key) == 0) {
        throw Refusal(std::format("unknown key '{}'; choose {}", key, one_of(known)));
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
    if (!json_.contains(key)) throw Refusal(std::format("'{}' is missing", key));
    return may(key, value);
  }

 private:
  const Json& json_;
};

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

int team_named(const std::string& side) {
  if (side == "offence" || side == "offense") return 0;
  if (side == "defence" || side == "defense") return 1;
  throw Refusal(std::format("'team' cannot be '{}'; choose offence or defence", side));
}

void read(const Json& json, std::string_view /*key*/, Assignment& player) {
  const Fields fields(json, "a player");
  at_place(std::format("player {:.60}", json.dump()), [&] { fields.need("name", player.name); });
  at_place(std::format("player '{}'", player.name), [&] {
    std::string side;
    fields.only({"name", "team", "role", "at", "forty", "weight", "strength", "rules"})
        .need("team", side)
        .need("at", player.at)
        .may("role", player.role)
        .may("forty", player.forty)
        .may("weight", player.weight)
        .may("strength", player.strength)
        .may("rules", player.steps);
    player.team = team_named(lower_case(trimmed(side)));
  });
}

Play play_of(const Json& json) {
  const Fields fields(json, "a play");
  double version = 0;
  fields.need("version", version);
  if (version != 1 && version != play_format_version) {
    throw Refusal(std::format("it is in play format {}, and this Understudy reads up to format {}; {}",
                              version, play_format_version,
                              version > play_format_version ? "update Understudy" : "correct 'version'"));
  }
  Play play{.referee = version > 1};
  fields
      .only({"version", "game", "name", "notes", "tags", "variant_of", "seconds", "collisions", "referee",
             "ball", "events", "players"})
      .may("game", play.game)
      .may("name", play.name)
      .may("notes", play.notes)
      .may("tags", play.tags)
      .may("variant_of", play.variant_of)
      .may("seconds", play.seconds)
      .may("collisions", play.collisions)
      .may("referee", play.referee)
      .need("ball", play.ball)
      .may("events", play.cues)
      .need("players", play.players);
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
    if (text.size() > most_bytes) throw Refusal(std::format("a play is at most {} MB", most_megabytes));
    return parse_play(text);
  });
}

}  // namespace understudy
