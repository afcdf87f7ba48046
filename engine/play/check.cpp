#include "engine/play/check.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/game.hpp"
#include "engine/play/rule_check.hpp"
#include "engine/rules/target.hpp"
#include "engine/team/check.hpp"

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
  if (grammar.mates_only.contains(rule.type) &&
      (follows_ball || player_named(play, name).team != self.team)) {
    throw Refusal(formatted("{} is not his team-mate; name one", name));
  }
  if (follows_ball) return;
  if (name == self.name) throw Refusal("he cannot be his own target; name another player");
  if (player_named(play, name).team == self.team && grammar.opponents_only.contains(rule.type)) {
    throw Refusal(formatted("{} is his team-mate; name an opponent", name));
  }
}

void check_player(const Play& play, const Grammar& grammar, const Assignment& player) {
  if (player.name.empty() || player.name == Target::ball) throw Refusal("give him another name");
  if (&player_named(play, player.name) != &player) throw Refusal("two players have this name; rename one");
  require_between("team", player.team, 0, 1);
  check_point("at", player.at);
  if (player.forty) require_between("forty", *player.forty, 3, 60);
  if (player.weight) require_between("weight", *player.weight, 10, 1000);
  if (player.strength) require_between("strength", *player.strength, 1, 1000);
  const auto target = [&](const WrittenRule& rule, const std::string& name) {
    check_target(play, grammar, player, rule, name);
  };
  RuleCheck{play, grammar, events_of(play, grammar), target}.check(player.steps);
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
  const Game& game = game_named(play.game);
  const Grammar* grammar = game.info.grammar;
  if (grammar == nullptr) throw Refusal(formatted("the game {} has no plays", play.game));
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
  require_between("seconds", play.seconds, 0, Play::most_seconds);
  for (const Play::Cue& cue : play.cues) {
    at_place("event " + cue.event, [&] { require_between("time", cue.time, 0, Play::most_seconds); });
  }
  for (const Assignment& player : play.players) {
    at_place(formatted("player '{}'", player.name), [&] { check_player(play, *grammar, player); });
  }
  at_place("ball", [&] { check_ball(play); });
  check_team_plays(play);
}

}  // namespace understudy
