#include "playbook/editing/rehearsal.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/learned.hpp"

namespace understudy {

Rehearsal::Rehearsal(Play play, LoadedFiles files, std::optional<std::size_t> run) {
  auto kept = std::make_shared<Kept>();
  kept->play = std::move(play);
  kept->files = std::move(files);
  try {
    kept->run(run);
  } catch (const Refusal& refusal) {
    kept->problem = refusal.what();
    kept->line_up();
  }
  kept_ = std::move(kept);
}

void Rehearsal::Kept::run(std::optional<std::size_t> variation) {
  constexpr double after_the_whistle = 0.5;
  const Game& game = game_of(play);
  last = stage(play, 1, {}, &files);
  if (play.placed_by_game()) return line_up();
  if (variation) last = varied(std::move(last), 1, *variation);
  const bool refereed = play.referee && game.info.has_outcomes;
  for (double end = play.seconds + (variation && refereed ? overtime : 0);;) {
    const std::vector<Intent> intents = gather_intents(game, last);
    keep(last, intents);
    outcome = game.outcome(last);
    if (outcome && refereed) end = std::min(end, outcome->seconds + after_the_whistle);
    if (last.time > end - game.tick_seconds() / 2) break;
    apply_intents(game, last, intents);
    // A drill ends with a goal or the like, before the ball is put back for the restart.
    if (!game.info.has_outcomes && play.ball.track.empty() && !game.controls().period(last)) break;
  }
  last.orders.clear();
}

void Rehearsal::Kept::line_up() {
  frames.clear();
  last = placed(play);
  if (roster_of(play).has_board()) grammar_of(play).set_up(play, last);  // So that the board is drawn.
  keep(last, {});
}

void Rehearsal::Kept::keep(const World& world, std::span<const Intent> intents) {
  Frame& frame = frames.emplace_back(Frame{.ball = world.ball});
  frame.poses.reserve(world.players.size());
  for (const Player& player : world.players)
    frame.poses.push_back({player.position, player.velocity, player.heading});
  for (PlayerId id = 0; id < world.orders.size(); ++id) {
    const Orders& orders = world.orders[id];
    Pose& pose = frame.poses[id];
    pose.step = orders.current;
    pose.corners_ahead = intents[id].beyond.size();
    if (orders.current == orders.steps.size()) continue;
    if (const auto* learned = dynamic_cast<const LearnedRule*>(&*orders.steps[orders.current].front())) {
      pose.quality = learned->latest().quality;
      if (!std::isnan(learned->latest().miss)) pose.miss = learned->latest().miss;
      pose.fell_back = learned->name() != "learned";
    }
  }
}

std::size_t Rehearsal::tick_at(double time) const {
  return std::lround(std::clamp(time / game().tick_seconds(), 0.0, static_cast<double>(last_tick())));
}

Polyline Rehearsal::path(PlayerId player, std::size_t from, std::size_t to) const {
  Polyline line;
  for (std::size_t tick = from; tick <= to; ++tick) line.push_back(pose(player, tick).position);
  return line;
}

std::optional<std::size_t> Rehearsal::start_of(PlayerId player, std::size_t step) const {
  const std::vector<Frame>& frames = kept_->frames;
  const auto first = std::ranges::partition_point(
      frames, [&](const Frame& frame) { return frame.poses[player].step < step; });
  return first != frames.end() ? std::optional<std::size_t>(first - frames.begin()) : std::nullopt;
}

std::optional<double> Rehearsal::mean_of(PlayerId player, std::optional<float> Pose::* reading) const {
  double sum = 0;
  double count = 0;
  for (const Frame& frame : kept_->frames) {
    sum += (frame.poses[player].*reading).value_or(0);
    count += frame.poses[player].*reading ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<double> Rehearsal::quality_of(PlayerId player) const {
  return mean_of(player, &Pose::quality);
}

std::optional<double> Rehearsal::miss_of(PlayerId player) const {
  const std::optional<double> metres = mean_of(player, &Pose::miss);
  return metres ? std::optional(*metres / game().unit()) : std::nullopt;
}

World Rehearsal::world_at(std::size_t tick) const {
  World world = kept_->last;
  world.tick = static_cast<long>(tick);
  world.time = time_of(tick);
  world.ball = ball(tick);
  std::erase_if(world.events, [&](const Event& event) { return event.time > world.time; });
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    world.players[id].position = pose(id, tick).position;
    world.players[id].velocity = pose(id, tick).velocity;
    world.players[id].heading = pose(id, tick).heading;
  }
  return world;
}

std::vector<Polyline> courses_of(const Rehearsal& rehearsal, PlayerId player) {
  const Play& play = rehearsal.play();
  std::vector<Polyline> courses = drawn_courses(play, player);
  // Where a rule with no line leaves him is known only by running it. A kick or a wait on a board leaves
  // him where he was drawn.
  Vec2 shift{};
  for (std::size_t step = 0; step + 1 < courses.size(); ++step) {
    const RuleType& type = rule_type(leader_of(play.players[player].steps[step]).type);
    if (type.name == "track") shift = {};
    for (Vec2& point : courses[step]) point += shift;
    const std::optional<std::size_t> ended = rehearsal.start_of(player, step + 1);
    if (courses[step].size() == 1 && ended && !type.kicks() &&
        !(type.name == "wait" && roster_of(play).has_board()))
      shift += rehearsal.pose(player, *ended).position - courses[step].back();
  }
  courses.back().front() += shift;
  return courses;
}

}  // namespace understudy
