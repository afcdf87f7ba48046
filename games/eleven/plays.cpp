#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "games/eleven/ball.hpp"
#include "games/eleven/drill.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/pitch.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

std::vector<Drill::Step> steps_of(const Play& play, PlayerId player) {
  std::vector<Drill::Step> steps;
  const std::vector<Polyline> courses = drawn_courses(play, player);
  for (const WrittenStep& step : play.players[player].steps) {
    const std::string& type = leader_of(step).type;
    steps.push_back({courses[steps.size()], type == "run", type == "wait"});
  }
  return steps;
}

/// A player whose first job is to run onto a pass sets off as late as still gets him there.
void time_runs(const PassChain& chain, Drill& drill) {
  constexpr double touch_seconds = 0.5;
  constexpr double mean_speed = 5;
  std::set<PlayerId> timed;
  for (std::size_t index = 0; index < chain.kicks.size(); ++index) {
    const DrawnKick& kick = chain.kicks[index];
    timed.insert(kick.from);
    if (!kick.to || !timed.insert(*kick.to).second || kick.taken_at == 0) continue;
    std::vector<Drill::Step>& steps = drill.steps[*kick.to];
    double needed = 0;
    for (const Drill::Step& step : std::span(steps).first(kick.taken_at))
      needed += length_of(step.course) / mean_speed;
    std::size_t cue = index + 1;
    for (; cue > 0 && needed > 0; --cue) {
      const DrawnKick& before = chain.kicks[cue - 1];
      if (cue <= index) needed -= touch_seconds;
      needed -= flight_seconds(pass, glm::distance(before.start, before.end));
    }
    // Counted in kicks, he is to go as the last of those is struck. His own pass need not wait for that.
    steps[0].cue = needed > 0 ? 0 : std::min(cue + 1, index + 1);
  }
}

void set_up(const Play& play, World& world) {
  const std::size_t count = play.players.size();
  const PassChain chain(play);
  Drill drill{.board = play.board,
              .run_left = std::vector<double>(count, INFINITY),
              .offside = std::vector<bool>(count)};
  State state{.pitch = size_of(play.board)};
  for (PlayerId id = 0; id < count; ++id) {
    Player& player = world.players[id];
    player.acceleration = 4.5;
    player.grip = 1.4;
    player.stiffness = 1;
    const Vec2 to_ball = direction_of(Vec2(world.ball.position) - player.position);
    if (to_ball != Vec2{}) player.heading = to_ball;
    drill.steps.push_back(steps_of(play, id));
    state.stations.push_back(player.position - Bunch::of(world, player.team, id).position);
  }
  time_runs(chain, drill);
  if (chain.first) {
    const bool has_it = glm::length(play.players[*chain.first].at) <= at_his_feet;
    (has_it ? world.ball.holder : drill.fetcher) = chain.first;
  }
  for (const Play::Cue& cue : play.cues) drill.cues.push_back({cue.event, cue.time});
  std::ranges::stable_sort(drill.cues, std::greater(), &Event::time);
  if (!play.ball.track.empty()) state.ball_track.emplace(play.ball.track, play.ball.frame_rate);
  state.drill = std::move(drill);
  world.game_state = std::move(state);
}

/// Team 0 takes it, from the side of the pitch that the ball is on.
Vec2 spot_for(const Board& board, Vec2 ball) {
  const SoccerPitch pitch = pitch_of(size_of(board));
  const Vec2 half = pitch.size / 2.0;
  const double side = ball.y < 0 ? -1 : 1;
  if (board.restart == "kick-off") return {};
  if (board.restart == "corner") return (half - 0.4) * Vec2(1, side);
  if (board.restart == "throw-in") return {ball.x, side * half.y};
  if (board.restart == "goal kick") return {pitch.penalty_distance / 2 - half.x, 0};
  if (board.restart == "penalty") return {half.x - pitch.penalty_distance, 0};
  return ball;
}

/// Whoever has the ball takes it, or else the attacker who is nearest to either spot that it could be on.
std::optional<PlayerId> taker_in(const Play& play) {
  const PassChain chain(play);
  if (!chain.kicks.empty() && play.players[*chain.first].team == 0) return chain.first;
  const auto gap = [&](const Assignment& player) {
    const Vec2 place = play.ball.at + player.at;
    return std::pair(
        player.team,
        glm::distance(
            place, spot_for(play.board, {play.ball.at.x, play.ball.at.y != 0 ? play.ball.at.y : place.y})));
  };
  const auto nearest = std::ranges::min_element(play.players, {}, gap);
  return nearest != play.players.end() && nearest->team == 0
             ? std::optional<PlayerId>(nearest - play.players.begin())
             : std::nullopt;
}

Play with_restart_set(Play play) {
  const std::string& restart = play.board.restart;
  if (restart.empty()) return play;
  const std::optional<PlayerId> taker = taker_in(play);
  Vec2 ball = play.ball.at;
  if (taker && ball.y == 0 && restart != "free kick") ball.y = play.players[*taker].at.y;
  const Vec2 spot = rounded(spot_for(play.board, ball));
  const double room = restart == "throw-in" ? 2 : pitch_of(size_of(play.board)).centre_radius;
  for (Assignment& player : play.players) {
    player.at += play.ball.at - spot;
    const Vec2 away = player.at == Vec2{} ? Vec2(1, 0) : direction_of(player.at);
    if (player.team == 1 && player.role != "GK" && glm::length(player.at) < room) player.at = away * room;
    player.at = rounded(player.at);
  }
  const double out = spot.y < 0 ? -1 : 1;
  if (taker)
    play.players[*taker].at = restart == "corner"     ? Vec2(0.8, 0.8 * out)
                              : restart == "throw-in" ? Vec2(0, out)
                                                      : Vec2(-1.2, 0);
  play.ball.at = spot;
  return play;
}

bool has_ball(const World& world, PlayerId player) {
  return world.ball.holder == player;
}

bool our_ball(const World& world, PlayerId player) {
  const std::optional<PlayerId> last = world.ball.holder ? world.ball.holder : state_of(world).last_kicker;
  return last && world.players[*last].team == world.players[player].team;
}

bool their_ball(const World& world, PlayerId player) {
  return (world.ball.holder || state_of(world).last_kicker) && !our_ball(world, player);
}

Vec2 their_goal(const World& world, PlayerId player) {
  return turned_for(world.players[player].team, {state_of(world).pitch.x / 2, 0});
}

Vec2 our_goal(const World& world, PlayerId player) {
  return -their_goal(world, player);
}

Roster roster() {
  const std::vector<std::string> roles{"GK", "DF", "MF", "FW"};
  return {.sport = "soccer",
          .teams = {"Attack", "Defence"},
          .roles = {roles, roles},
          .side = 11,
          .rules = {"pass", "loft", "cross", "shoot", "run", "dribble", "press", "mark", "shape", "wait",
                    "learned"},
          .run_rule = "run",
          .carry_rule = "dribble",
          .buttons = {{"pass", {{"touch", 0.0}}}, {"shoot"}, {"cross", {{"touch", 0.0}}}},
          .example_tags = "warm-up, pressing",
          .pitches = {{"11-a-side", usual_pitch},
                      {"9-a-side", {73, 46}},
                      {"7-a-side", {55, 37}},
                      {"5-a-side", {37, 27}},
                      {"Grass", {36, 26}, false}},
          .restarts = {"kick-off", "corner", "free kick", "throw-in", "goal kick", "penalty"},
          .with_restart_set = with_restart_set};
}

}  // namespace

const Grammar& grammar() {
  static const Grammar soccer{
      .parallel = {{"avoid", {"route", "run", "pursue", "cover", "shadow", "zone", "avoid"}},
                   {"leverage", {"pursue", "cover", "shadow"}}},
      .last = {"press", "mark", "shape", "formation"},
      .opponents_only = {"mark"},
      .mates_only = {"pass", "loft", "cross"},
      .events = {"pass", "shot", "goal", "out", "offside", "interception", "tackle", "save"},
      .conditions = {{"has_ball", has_ball}, {"our_ball", our_ball}, {"their_ball", their_ball}},
      .places = {{"our_goal", our_goal}, {"their_goal", their_goal}},
      .roster = roster(),
      .kicking = {kick_rule,
                  [](const Play& play, int team, Vec2 from) { return shot_aim(play.board, team, from); }},
      .set_up = set_up};
  return soccer;
}

}  // namespace understudy::eleven
