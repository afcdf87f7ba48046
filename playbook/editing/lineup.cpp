#include "playbook/editing/lineup.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/artist.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/target.hpp"

namespace understudy {
namespace {

/// Takes out what names someone who is not there. False if nothing of the step can stay.
bool mend(const Play& play, WrittenStep& step);

bool mend(const Play& play, WrittenRule& rule) {
  for (const Parameter& parameter : rule_type(rule.type).parameters) {
    const auto found = rule.settings.find(parameter.name);
    if (found == rule.settings.end()) continue;
    bool stays = true;
    if (auto* inner = std::get_if<WrittenStep>(&found->second)) stays = mend(play, *inner);
    if (parameter.kind == Parameter::Kind::target) {
      const std::string& name = std::get<std::string>(found->second);
      stays = name == Target::ball || name == Target::carrier || player_called(play, name);
    }
    if (stays) continue;
    if (parameter.required) return false;
    set(rule, parameter.name, std::nullopt);
  }
  return true;
}

bool mend(const Play& play, WrittenStep& step) {
  if (!mend(play, leader_of(step))) return false;
  WrittenStep kept;
  for (WrittenRule& rule : step) {
    if (mend(play, rule)) kept.push_back(std::move(rule));
  }
  step = std::move(kept);
  return true;
}

void forget_the_absent(Play& play) {
  for (Assignment& player : play.players) {
    std::vector<WrittenStep> kept;
    for (WrittenStep& step : player.steps) {
      if (mend(play, step)) kept.push_back(std::move(step));
    }
    player.steps = std::move(kept);
  }
  std::erase_if(play.ball.carriers, [&](const std::string& name) { return !player_called(play, name); });
}

void rename(Play& play, const std::map<std::string, std::string>& names) {
  const auto change = [&](std::string& name) {
    if (const auto found = names.find(name); found != names.end()) name = found->second;
  };
  for (std::string& name : play.ball.carriers) change(name);
  // A team play's rules are left alone: they name roles, even where a player has the same name.
  for (Assignment& player : play.players) {
    change(player.name);
    for (WrittenStep& step : player.steps)
      for_each_rule(step, [&](WrittenRule& rule) { for_each_text(rule, Parameter::Kind::target, change); });
  }
}

void move(Assignment& player, Vec2 at) {
  for (WrittenStep& step : player.steps) shift_tracks(step, at - player.at);
  player.at = at;
}

std::string free_name(const Play& play, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; player_called(play, name); ++number) name = formatted("{}{}", wanted, number);
  return name;
}

/// Names are the play's, so those of the defence and of neutrals have a letter.
std::string free_number(const Play& play, int team, const std::string& role) {
  constexpr std::array letters{"", "D", "N"};
  const bool keeper = role == roster_of(play).roles[0].front();
  for (int number = keeper || team == neutrals ? 1 : 2;; ++number) {
    std::string name = letters[team] + std::to_string(number);
    if (!player_called(play, name)) return name;
  }
}

void swap_lefts_and_rights(Play& play) {
  std::map<std::string, std::string> names;
  for (Assignment& left : play.players) {
    const auto other =
        left.name.starts_with('L') ? player_called(play, "R" + left.name.substr(1)) : std::nullopt;
    if (!other) continue;
    Assignment& right = play.players[*other];
    if (left.team != right.team || left.role != right.role) continue;
    names[left.name] = right.name;
    names[right.name] = left.name;
    std::swap(left.forty, right.forty);
    std::swap(left.weight, right.weight);
    std::swap(left.strength, right.strength);
  }
  rename(play, names);
}

}  // namespace

Play new_play(const std::string& game) {
  Play play{.game = game};
  play.ball.at = roster_of(play).spot;
  play.referee = game_of(play).info.has_outcomes;
  if (play.referee) play.seconds = 10;
  // A drill ends by itself, once its last step is done.
  if (roster_of(play).has_board()) {
    play.seconds = 60;
    play.referee = true;
  }
  if (!roster_of(play).fixed()) return play;
  for (const Player& player : game_of(play).reset(1).players) {
    play.players.push_back({.name = player.name,
                            .team = player.team,
                            .role = player.role,
                            .at = rounded(player.lineup / game_of(play).unit() - play.ball.at)});
  }
  return play;
}

Play with_player(Play play, int team, const std::string& role, Vec2 at) {
  Assignment player{.team = team == neutrals ? 0 : team,
                    .role = role,
                    .at = rounded(at / game_of(play).unit() - play.ball.at),
                    .neutral = team == neutrals};
  player.name = roster_of(play).has_board() ? free_number(play, team, role) : free_name(play, role);
  play.players.push_back(std::move(player));
  return play;
}

Play without_player(Play play, PlayerId player) {
  if (roster_of(play).fixed()) {
    throw Refusal(formatted("a {} play always has both full sides; drag him out of the way", play.game));
  }
  play.players.erase(play.players.begin() + static_cast<std::ptrdiff_t>(player));
  forget_the_absent(play);
  return play;
}

Play with_name(Play play, PlayerId player, const std::string& name) {
  if (player_called(play, name).value_or(player) != player) {
    throw Refusal(formatted("another player is called '{}'", name));
  }
  rename(play, {{play.players[player].name, name}});
  return play;
}

Play with_player_at(Play play, PlayerId player, Vec2 at) {
  const Vec2 from_ball = play.players[player].at;
  if (roster_of(play).has_board() && play.board.restart.empty() && PassChain(play).first == player &&
      glm::length(from_ball) <= at_his_feet)
    play = with_ball_at(std::move(play), at - from_ball);
  move(play.players[player], rounded(at / game_of(play).unit() - play.ball.at));
  return play;
}

Play with_ball_at(Play play, Vec2 at) {
  const Vec2 shift = rounded(at / game_of(play).unit() - play.ball.at);
  play.ball.at = rounded(play.ball.at + shift);
  for (Vec3& position : play.ball.track) position = rounded(position + Vec3(shift, 0));
  for (Assignment& player : play.players) {
    if (!roster_of(play).lines_up_on_ball()) {
      player.at = rounded(player.at - shift);
    } else {
      for (WrittenStep& step : player.steps) shift_tracks(step, shift);
    }
  }
  return play;
}

Play with_free_ball(Play play) {
  play.ball = {.at = play.ball.at};
  std::erase_if(play.cues, [](const Play::Cue& cue) { return cue.event != "snap"; });
  return play;
}

Play flipped(Play play) {
  const Game& game = game_of(play);
  const double width = rounded(2 * game.artist().field(paper_palette).bounds.centre().y / game.unit());
  play.ball.at.y = rounded(width - play.ball.at.y);
  for (Vec3& position : play.ball.track) position.y = rounded(width - position.y);
  for (Assignment& player : play.players) player.at.y = 0 - player.at.y;
  for (Mark& mark : play.board.marks) {
    mark.at.y = 0 - mark.at.y;
    mark.to.y = 0 - mark.to.y;
  }
  for_each_rule(play, [&](WrittenRule& rule) {
    for (auto& [name, setting] : rule.settings) {
      if (auto* points = std::get_if<Polyline>(&setting)) {
        for (Vec2& point : *points) point.y = name == "positions" ? rounded(width - point.y) : 0 - point.y;
      } else if (find_named(rule_type(rule.type).parameters, name)->quantity == Parameter::Quantity::angle) {
        setting = 360 - std::get<double>(setting);
      }
    }
  });
  for (TeamPlay& team_play : play.team_plays) {
    for (TeamPlay::Role& role : team_play.roles) {
      if (!role.side.empty()) role.side = role.side == "left" ? "right" : "left";
    }
  }
  swap_lefts_and_rights(play);
  return play;
}

Play formation_of(const Play& play, int team, std::string name) {
  Play formation{
      .game = play.game, .name = std::move(name), .tags = {"formation"}, .ball = {.at = play.ball.at}};
  formation.board = {play.board.pitch, play.board.lines};
  for (const Assignment& player : play.players) {
    // Fixed sides are only a play together.
    if (player.team != team && !roster_of(play).fixed()) continue;
    formation.players.push_back(player);
    formation.players.back().steps.clear();
  }
  return formation;
}

Play with_formation(Play play, const Play& formation) {
  if (formation.game != play.game) {
    throw Refusal(
        formatted("{} is a {} formation, and this is a {} play", formation.name, formation.game, play.game));
  }
  if (play.players.empty() && play.board == Board{}) {
    play.board.pitch = formation.board.pitch;
    play.board.lines = formation.board.lines;
  }
  const std::vector<Assignment> before = play.players;
  std::erase_if(play.players, [&](const Assignment& player) {
    return std::ranges::count(formation.players, player.team, &Assignment::team) > 0;
  });
  for (const Assignment& place : formation.players) {
    const Assignment* old = find_named(before, place.name);
    Assignment player = old != nullptr && old->team == place.team ? *old : place;
    player.name = free_name(play, player.name);
    player.role = place.role;
    move(player, !roster_of(play).lines_up_on_ball() ? rounded(place.at + formation.ball.at - play.ball.at)
                                                     : place.at);
    play.players.push_back(std::move(player));
  }
  std::ranges::stable_sort(play.players, {}, &Assignment::team);
  forget_the_absent(play);
  return play;
}

}  // namespace understudy
