#include "engine/play/check.hpp"

#include <algorithm>

#include "engine/play/written.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

const Assignment& player_named(const Play& play, const std::string& name) {
  if (const Assignment* player = find_named(play.players, name)) return *player;
  throw Refusal(formatted("no player is called '{}'; choose {}", name, one_of(names_of(play.players))));
}

void check_target(const Play& play, const Grammar& grammar, const Assignment& self, const WrittenRule& rule,
                  const std::string& name) {
  const bool follows_ball =
      name == Target::ball || (name == Target::carrier && find_named(play.players, name) == nullptr);
  if (grammar.mates_only.contains(rule.type) && (follows_ball || !player_named(play, name).with(self))) {
    throw Refusal(formatted("{} is not his team-mate; name one", name));
  }
  if (follows_ball) return;
  if (name == self.name) throw Refusal("he cannot be his own target; name another player");
  const Assignment& other = player_named(play, name);
  if (other.team == self.team && !other.neutral && grammar.opponents_only.contains(rule.type)) {
    throw Refusal(formatted("{} is his team-mate; name an opponent", name));
  }
}

void check_player(const Play& play, const Grammar& grammar, const Assignment& player) {
  if (player.name.empty() || player.name == Target::ball) throw Refusal("give him another name");
  if (&player_named(play, player.name) != &player) throw Refusal("two players have this name; rename one");
  require_between("team", player.team, 0, 1);
  check_point("at", player.at);
  if (!player.bib.empty()) require_one_of("bib", player.bib, kit_colours);
  if (player.neutral && !grammar.roster.has_board())
    throw Refusal(formatted("the game {} has no neutrals; choose offence or defence", play.game));
  if (player.forty) require_between("forty", *player.forty, 3, 60);
  if (player.weight) require_between("weight", *player.weight, 10, 1000);
  if (player.strength) require_between("strength", *player.strength, 1, 1000);
  const auto target = [&](const WrittenRule& rule, const std::string& name) {
    check_target(play, grammar, player, rule, name);
  };
  RuleCheck{play, grammar, endings_of(play), target}.check(player.steps);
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

void check_board(const Play& play, const Roster& roster) {
  const Board& board = play.board;
  if (!roster.has_board() && board != Board{})
    throw Refusal(formatted("the game {} has none; remove it", play.game));
  if (board.pitch != Vec2{}) {
    for (const double side : {board.pitch.x, board.pitch.y})
      require_between("pitch", side, Board::least_side, Board::longest_side);
  }
  if (!board.restart.empty()) require_one_of("restart", board.restart, roster.restarts);
  if (board.marks.size() > Board::most_marks)
    throw Refusal(formatted("it has over {} marks", Board::most_marks));
  for (std::size_t number = 1; const Mark& mark : board.marks) {
    at_place(formatted("mark {}", number++), [&] {
      require_one_of("kind", mark.kind, Mark::kinds);
      check_point("at", mark.at);
      check_point("to", mark.to);
      if (!mark.colour.empty()) require_one_of("colour", mark.colour, kit_colours);
    });
  }
}

template <class T>
const T& as(const Parameter& parameter, const Setting& setting, std::string_view what) {
  if (const T* value = std::get_if<T>(&setting)) return *value;
  throw Refusal(formatted("'{}' must be {}", parameter.name, what));
}

void check_path(std::string_view key, const std::vector<Vec2>& points) {
  if (points.empty()) throw Refusal(formatted("'{}' needs at least one [x, y] point", key));
  for (const Vec2 point : points) check_point(key, point);
}

}  // namespace

void RuleCheck::check(std::span<const WrittenStep> steps) const {
  for (std::size_t index = 0; index < steps.size(); ++index) {
    at_place(formatted("step {}", index + 1), [&] {
      for (const WrittenRule& rule : steps[index]) check(rule);
    });
  }
  grammar.check(steps);
}

void RuleCheck::check(const WrittenRule& rule) const {
  if (std::ranges::count(rule_types(), rule.type, &RuleType::name) == 0) {
    std::vector<std::string> names;
    for (const RuleType* type : rule_types()) {
      if (has_rule(play, *type) && (in_task || !type->tasks_only)) names.push_back(type->name);
    }
    throw Refusal(formatted("there is no rule '{}'; choose {}", rule.type, one_of(names)));
  }
  const RuleType& type = rule_type(rule.type);
  at_place(rule.type, [&] {
    if (!has_rule(play, type)) throw Refusal("it is only for " + (type.game.empty() ? "soccer" : type.game));
    if (type.tasks_only && !in_task) throw Refusal("it is only for the tasks of a team play");
    for (const auto& [key, setting] : rule.settings) {
      const Parameter* parameter = find_named(type.parameters, key);
      if (parameter == nullptr) {
        throw Refusal(formatted("unknown key '{}'; choose {}", key, one_of(names_of(type.parameters))));
      }
      check_setting(rule, *parameter, setting);
    }
    for (const Parameter& parameter : type.parameters) {
      if (parameter.required && !rule.settings.contains(parameter.name)) {
        throw Refusal(formatted("'{}' is missing", parameter.name));
      }
    }
  });
}

void RuleCheck::check_setting(const WrittenRule& rule, const Parameter& parameter,
                              const Setting& setting) const {
  const auto text = [&] { return as<std::string>(parameter, setting, "text in quotes"); };
  switch (parameter.kind) {
    case Parameter::Kind::number:
      return require_between(parameter.name, as<double>(parameter, setting, "a number without quotes"),
                             parameter.least, parameter.most);
    case Parameter::Kind::target:
      return check_target(rule, text());
    case Parameter::Kind::event:
      return require_one_of(parameter.name, text(), events);
    case Parameter::Kind::signal:
      if (text().empty()) throw Refusal(formatted("'{}' must name an event", parameter.name));
      return;
    case Parameter::Kind::choice:
      return require_one_of(parameter.name, text(), parameter.choices);
    case Parameter::Kind::file:
      if (text().empty()) throw Refusal(formatted("'{}' must name a file", parameter.name));
      return;
    case Parameter::Kind::path:
      return check_path(parameter.name, as<std::vector<Vec2>>(parameter, setting, "a list of [x, y] points"));
    case Parameter::Kind::rule:
      return at_place(parameter.name, [&] {
        const auto& inner = as<WrittenStep>(parameter, setting, R"(a rule: {"rule": ...})");
        if (inner.size() != 1 || inner[0].type == rule.type || grammar.never_alone.contains(inner[0].type)) {
          throw Refusal("it must be one hand-authored rule that can run alone, such as cover");
        }
        check(inner[0]);
      });
    case Parameter::Kind::step:
      return at_place(parameter.name, [&] {
        const auto& step = as<WrittenStep>(parameter, setting, "a rule, or a list of rules in parallel");
        for (const WrittenRule& inner : step) check(inner);
        grammar.check({&step, 1});
      });
  }
}

Grammar::Names events_of(const Play& play, const Grammar& grammar) {
  Grammar::Names names = grammar.events;
  for (const Play::Cue& cue : play.cues) names.insert(cue.event);
  return names;
}

Grammar::Names endings_of(const Play& play) {
  Grammar::Names names = events_of(play, grammar_of(play));
  for (const auto& [name, holds] : grammar_of(play).conditions) names.insert(name);
  return names;
}

void check_play(const Play& play) {
  const Game& game = game_named(play.game);
  const Grammar& grammar = grammar_of(play);
  if (game.info.maps != nullptr && !play.placed_by_game()) {
    throw Refusal(formatted("{}'s maps place its players; give 'team_plays', and no 'players'", play.game));
  }
  if (game.info.maps == nullptr && !play.map.empty())
    throw Refusal(formatted("the game {} has no maps", play.game));
  if (play.placed_by_game() && !play.cues.empty())
    throw Refusal("'events' are for a play that lists its players; in a team play, give a state 'seconds'");
  if ((play.players.empty() && !play.placed_by_game()) || play.players.size() > Play::most_players) {
    throw Refusal(formatted("a play takes 1 to {} players, not {}", Play::most_players, play.players.size()));
  }
  if (!play.level.empty() && grammar.roster.levels.empty())
    throw Refusal(formatted("the game {} has no levels; remove 'level'", play.game));
  if (!play.level.empty()) require_one_of("level", play.level, grammar.roster.levels);
  require_between("seconds", play.seconds, 0, Play::most_seconds);
  for (const Play::Cue& cue : play.cues) {
    at_place("event " + cue.event, [&] { require_between("time", cue.time, 0, Play::most_seconds); });
  }
  for (const Assignment& player : play.players) {
    at_place(formatted("player '{}'", player.name), [&] { check_player(play, grammar, player); });
  }
  at_place("ball", [&] { check_ball(play); });
  at_place("board", [&] { check_board(play, grammar.roster); });
  check_team_plays(play);
}

}  // namespace understudy
