#include "games/football/ghosts.hpp"

#include "games/football/lines.hpp"
#include "games/football/samples.hpp"
#include "games/football/state.hpp"
#include "games/football/tracked.hpp"
#include "games/football/written.hpp"

namespace understudy::football {

namespace {

using Phase = GhostOptions::Phase;

/// The receiver or back who is nearest the ball over half a second from the frame.
PlayerId nearest_to_ball(const Tracking& play, std::size_t frame) {
  const std::size_t end = std::min(frame + frames_in(play, 0.5), play.frames);
  const auto nearest = std::ranges::min_element(play.players, {}, [&](const TrackedPlayer& player) {
    double gap = 0;
    for (std::size_t at = frame; at < end; ++at) gap += glm::distance(player.at(at), Vec2(play.ball.at(at)));
    return std::pair(player.team != 0 || !is_eligible(player.role), gap);
  });
  return nearest - play.players.begin();
}

std::optional<std::size_t> frame_of_carry(const Tracking& play) {
  for (const char* event : {"pass_outcome_caught", "pass_outcome_touchdown", "catch"}) {
    if (const std::optional<std::size_t> frame = play.frame_of(event)) return frame;
  }
  return play.frame_of("pass_forward") ? std::nullopt : play.frame_of("handoff");
}

Result<Stretch> frames_of(const GhostOptions& study, const Tracking& play) {
  const auto type = play.labels.find("play_type");
  if (type != play.labels.end() && type->second != "pass" && type->second != "run") {
    return Error{"not a run or a pass"};
  }
  if (play.players.size() != 22) return Error{"it does not have 22 players"};
  const std::optional<std::size_t> snap = play.frame_of("snap");
  if (!snap) return Error{"it has no snap"};
  const std::size_t length = frames_in(play, study.seconds);
  if (study.phase == Phase::to_pass) {
    const std::size_t arrival = play.frame_of("pass_arrived").value_or(0);
    if (arrival <= *snap) return Error{"no pass arrives"};
    return Stretch{*snap, arrival};
  }
  if (study.phase == Phase::carrying) {
    const std::optional<std::size_t> carry = frame_of_carry(play);
    const std::size_t end = std::min(whistle_frame(play), play.frames - 1);
    if (!carry || *carry + frames_in(play, 1) > end) return Error{"nobody runs with the ball for a second"};
    if (!study.filter.selects(play, play.players[nearest_to_ball(play, *carry)])) {
      return Error{"the ball carrier does not match --role and --where"};
    }
    return Stretch{*carry, std::min(*carry + length, end)};
  }
  if (*snap + length >= play.frames) return Error{"its tracking ends too soon after the snap"};
  return Stretch{*snap, *snap + length};
}

}  // namespace

Result<std::vector<Stretch>> stretches_of(const Tracking& play, const GhostOptions& options) {
  const Result<Stretch> frames = frames_of(options, play);
  if (!frames) return frames.error();
  Stretch stretch = *frames;
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    if (options.phase == Phase::carrying ? id == nearest_to_ball(play, stretch.first)
                                         : options.filter.selects(play, play.players[id]))
      stretch.ghosts[id] = stretch.last;
  }
  if (const std::optional<std::size_t> carry = frame_of_carry(play);
      carry && options.phase == Phase::from_snap) {
    if (const auto carrier = stretch.ghosts.find(nearest_to_ball(play, *carry));
        carrier != stretch.ghosts.end())
      carrier->second = std::min(stretch.last, std::max(*carry, stretch.first + 1));
  }
  return std::vector{stretch};
}

World world_for(const Tracking& play, const Stretch& stretch, const GhostOptions& options) {
  World world = world_of(play, stretch.first);
  state_of(world).collisions = false;
  if (options.phase != Phase::carrying) return world;
  // The ball goes with the ghost; on its track it would show him where the real carrier went.
  state_of(world).ball_track.reset();
  world.ball.landing.reset();
  world.ball.holder = stretch.ghosts.begin()->first;
  return world;
}

Coverage coverage_in(const World& world, const Tracking& play, const Stretch& stretch) {
  const PlayerId target = nearest_to_ball(play, stretch.last);
  Coverage coverage;
  double receivers = 0;
  for (const Player& receiver : world.players) {
    if (receiver.team != 0 || !is_eligible(receiver.role)) continue;
    double gap = lines::end;
    for (const Player& other : world.players) {
      if (other.team == 0 || other.role == "DL") continue;
      gap = std::min(gap, glm::distance(other.position, receiver.position));
    }
    ++receivers;
    coverage.separation += (gap - coverage.separation) / receivers;
    coverage.uncovered += gap > Coverage::open ? 1 : 0;
    if (&receiver == &world.players[target]) coverage.target_separation = gap;
  }
  return coverage;
}

}  // namespace understudy::football
