#include "sim/play/check.hpp"

#include <algorithm>

#include "sim/play/grammar.hpp"
#include "sim/play/rule_type.hpp"
#include "sim/play/wording.hpp"
#include "sim/rules/target.hpp"

namespace understudy {
namespace {

template <class Vec>
void check_point(std::string_view key, const Vec& point) {
  for (int axis = 0; axis < Vec::length(); ++axis) {
    require_between(key, point[axis], -Play::farthest, Play::farthest);
  }
}

template <class Names>
void require_one_of(std::string_view key, const std::string& value, const Names& names) {
  if (std::ranges::count(names, value) > 0) return;
  throw Refusal(std::format("'{}' cannot be '{}'; choose {}", key, value, one_of(names)));
}

template <class T>
const T& as(const Parameter& parameter, const Setting& setting, std::string_view what) {
  if (const T* value = std::get_if<T>(&setting)) return *value;
  throw Refusal(std::format("'{}' must be {}", parameter.name, what));
}

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  return names;
}

const Assignment& player_named(const Play& play, const std::string& name) {
  if (const Assignment* player = find_named(play.players, name)) return *player;
  throw Refusal(std::format("no player is called '{}'; choose {}", name, one_of(names_of(play.players))));
}

/// Checks the rules of one player.
struct RuleCheck {
  const Play& play;
  const Grammar& grammar;
  const Assignment& self;

  void check(const WrittenRule& rule) const {
    const RuleType& type = rule_type(rule.type);
    at_place(rule.type, [&] {
      if (!type.game.empty() && type.game != play.game)
        throw Refusal(std::format("it is only for {}", type.game));
      for (const auto& [key, setting] : rule.settings) {
        const Parameter* parameter = find_named(type.parameters, key);
        if (parameter == nullptr) {
          throw Refusal(std::format("unknown key '{}'; choose {}", key, one_of(names_of(type.parameters))));
        }
        check_setting(rule, *parameter, setting);
      }
      for (const Parameter& parameter : type.parameters) {
        if (parameter.required && !rule.settings.contains(parameter.name)) {
          throw Refusal(std::format("'{}' is missing", parameter.name));
        }
      }
    });
  }

  void check_setting(const WrittenRule& rule, const Parameter& parameter, const Setting& setting) const {
    const auto text = [&] { return as<std::string>(parameter, setting, "text in quotes"); };
    switch (parameter.kind) {
      case Parameter::Kind::number:
        return require_between(parameter.name, as<double>(parameter, setting, "a number without quotes"),
                               parameter.least, parameter.most);
      case Parameter::Kind::target:
        return check_target(rule, text());
      case Parameter::Kind::event:
        return require_one_of(parameter.name, text(), events());
      case Parameter::Kind::choice:
        return require_one_of(parameter.name, text(), parameter.choices);
      case Parameter::Kind::file:
        if (text().empty()) throw Refusal(std::format("'{}' must name a file", parameter.name));
        return;
      case Parameter::Kind::path:
        return check_path(parameter.name,
                          as<std::vector<Vec2>>(parameter, setting, "a list of [x, y] points"));
      case Parameter::Kind::rule:
        return at_place(parameter.name, [&] {
          check_inner(rule, as<std::vector<WrittenRule>>(parameter, setting, R"(a rule: {"rule": ...})"));
        });
      case Parameter::Kind::step:
        return at_place(parameter.name, [&] {
          const auto& step = as<WrittenStep>(parameter, setting, "a rule, or a list of rules in parallel");
          for (const WrittenRule& inner : step) check(inner);
          grammar.check({&step, 1});
        });
    }
  }

  void check_target(const WrittenRule& rule, const std::string& name) const {
    const bool follows_ball =
        name == Target::ball || (name == Target::carrier && find_named(play.players, name) == nullptr);
    if (grammar.mates_only.contains(rule.type) &&
        (follows_ball || player_named(play, name).team != self.team)) {
      throw Refusal(std::format("{} is not his team-mate; name one", name));
    }
    if (follows_ball) return;
    if (name == self.name) throw Refusal("he cannot be his own target; name another player");
    if (player_named(play, name).team == self.team && grammar.opponents_only.contains(rule.type)) {
      throw Refusal(std::format("{} is his team-mate; name an opponent", name));
    }
  }

  static void check_path(std::string_view key, const std::vector<Vec2>& points) {
    if (points.empty()) throw Refusal(std::format("'{}' needs at least one [x, y] point", key));
    for (const Vec2 point : points) check_point(key, point);
  }

  void check_inner(const WrittenRule& outer, const std::vector<WrittenRule>& inner) const {
    if (inner.size() != 1 || inner[0].type == outer.type || grammar.never_alone.contains(inner[0].type)) {
      throw Refusal("it must be one hand-authored rule that can run alone, such as cover");
    }
    check(inner[0]);
  }

  Grammar::Names events() const {
    Grammar::Names names = grammar.events;
    for (const Play::Cue& cue : play.cues) names.insert(cue.event);
    return names;
  }
};

void check_player(const Play& play, const Grammar& grammar, const Assignment& player) {
  if (player.name.empty() || player.name == Target::ball) throw Refusal("give him another name");
  if (&player_named(play, player.name) != &player) throw Refusal("two players have this name; rename one");
  require_between("team", player.team, 0, 1);
  check_point("at", player.at);
  if (player.forty) require_between("forty", *player.forty, 3, 60);
  if (player.weight) require_between("weight", *player.weight, 10, 1000);
  if (player.strength) require_between("strength", *player.strength, 1, 1000);
  for (std::size_t index = 0; index < player.steps.size(); ++index) {
    at_place(std::format("step {}", index + 1), [&] {
      for (const WrittenRule& rule : player.steps[index]) RuleCheck{play, grammar, player}.check(rule);
    });
  }
  grammar.check(player.steps);
}

void check_ball(const Play& play) {
  check_point("at", play.ball.at);
  for (const Vec3& point : play.ball.track) check_point("track", point);
  require_between("frame_rate", play.ball.frame_rate, 0.1, 1000);
  for (const std::string& carrier : play.ball.carriers) player_named(play, carrier);
  if (!play.ball.track.empty() && !play.ball.carriers.empty()) {
    throw Refusal("it cannot both follow a track and be carried; remove 'track' or 'carriers'");
  }
}

}  // namespace

void check_play(const Play& play) {
  const Grammar* grammar = game_named(play.game).grammar();
  if (grammar == nullptr) throw Refusal(std::format("the game {} has no plays", play.game));
  if (play.players.empty() || play.players.size() > Play::most_players) {
    throw Refusal(
        std::format("a play takes 1 to {} players, not {}", Play::most_players, play.players.size()));
  }
  require_between("seconds", play.seconds, 0, Play::most_seconds);
  for (const Play::Cue& cue : play.cues) {
    at_place("event " + cue.event, [&] { require_between("time", cue.time, 0, Play::most_seconds); });
  }
  for (const Assignment& player : play.players) {
    at_place(std::format("player '{}'", player.name), [&] { check_player(play, *grammar, player); });
  }
  at_place("ball", [&] { check_ball(play); });
}

}  // namespace understudy
