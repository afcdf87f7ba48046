#include "engine/play/passes.hpp"

#include "engine/play/written.hpp"

namespace understudy {
namespace {

/// The first of his steps, from this one on, whose rule passes the test. Past the last if none does.
std::size_t next_step(const Assignment& player, std::size_t step, const auto& test) {
  while (step < player.steps.size() && !test(rule_type(leader_of(player.steps[step]).type))) ++step;
  return step;
}

std::size_t next_touch(const Assignment& player, std::size_t step) {
  return next_step(player, step, [](const RuleType& type) { return type.needs_ball; });
}

/// Whoever stands over the ball, or else the nearest who has something to do with it.
std::optional<PlayerId> first_on_the_ball(const Play& play) {
  std::optional<PlayerId> first;
  std::pair least(true, double{INFINITY});
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    const Assignment& player = play.players[id];
    const double gap = glm::length(player.at) * game_of(play).unit();
    const bool idle = next_touch(player, 0) == player.steps.size();
    const std::pair rank(gap > at_his_feet, gap + (idle ? at_his_feet : 0));
    if ((idle && rank.first) || rank >= least) continue;
    least = rank;
    first = id;
  }
  return first;
}

}  // namespace

std::vector<Polyline> drawn_courses(const Play& play, PlayerId player) {
  const double unit = game_of(play).unit();
  std::vector<Polyline> courses{{place_of(play, player)}};
  for (const WrittenStep& step : play.players[player].steps) {
    Polyline& course = courses.back();
    const WrittenRule& rule = leader_of(step);
    if (const auto* path = setting_of<Polyline>(rule, "path")) {
      for (const Vec2 point : *path) course.push_back(course.front() + point * unit);
    } else if (const auto* positions = setting_of<Polyline>(rule, "positions")) {
      course.clear();
      for (const Vec2 position : *positions) course.push_back(position * unit);
    }
    courses.push_back({course.back()});
  }
  return courses;
}

PassChain::PassChain(const Play& play) {
  const auto goal = grammar_of(play).kicking.goal;
  if (goal == nullptr || !play.ball.track.empty()) return;
  std::vector<std::vector<Polyline>> courses(play.players.size());
  for (PlayerId id = 0; id < courses.size(); ++id) courses[id] = drawn_courses(play, id);
  std::vector<std::size_t> done(play.players.size());
  for (last = first = first_on_the_ball(play); last;) {
    const Assignment& player = play.players[*last];
    const std::size_t step = next_step(player, done[*last], std::mem_fn(&RuleType::kicks));
    if (step == player.steps.size()) return;
    done[*last] = step + 1;
    DrawnKick kick{.from = *last, .step = step, .start = courses[*last][step].front()};
    if (kicks.empty() && kick.start == courses[*last][0].front() &&
        glm::length(player.at) * game_of(play).unit() > at_his_feet) {
      kick.start = play.ball.at * game_of(play).unit();
    }
    if (const auto* name = setting_of<std::string>(leader_of(player.steps[step]), "target")) {
      kick.to = player_called(play, *name);
      if (!kick.to) return;
      kick.taken_at = next_touch(play.players[*kick.to], done[*kick.to]);
      kick.end = courses[*kick.to][kick.taken_at].front();
    } else {
      kick.end = goal(play, player.team, kick.start);
    }
    last = kicks.emplace_back(kick).to;
  }
}

}  // namespace understudy
