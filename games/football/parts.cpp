#include "games/football/parts.hpp"

#include "common/text.hpp"
#include "engine/play/stage.hpp"
#include "games/football/defences.hpp"
#include "games/football/generate.hpp"
#include "games/football/ghosts.hpp"
#include "games/football/likeness.hpp"
#include "games/football/routes.hpp"
#include "games/football/samples.hpp"
#include "games/football/tendencies.hpp"
#include "games/football/tracked.hpp"

namespace understudy::football {

namespace {

std::vector<Episode> selected_episodes(TrackingSet& set, const TrackingFilter& filter,
                                       const Progress& progress) {
  std::vector<std::vector<Episode>> episodes(set.plays.size());
  const auto sample = [&](std::size_t index) {
    const Tracking& play = set.plays[index];
    if (play.is_special()) return;
    episodes[index] = episodes_of(play, [&](const auto& player) { return filter.selects(play, player); });
  };
  parallel_for(set.plays.size(), 0, sample, progress);

  std::vector<Episode> all;
  for (std::size_t index = 0; index < set.plays.size(); ++index) {
    const Tracking& play = set.plays[index];
    if (episodes[index].empty()) {
      set.left_out.add(play.is_special() ? "special teams" : "it ends too soon after the snap", play.game,
                       play.id);
    }
    for (Episode& episode : episodes[index]) {
      episode.recording = play.game;
      all.push_back(std::move(episode));
    }
  }
  return all;
}

/// The league tracks no height. After the snap it is carried, and a pass flies as a thrown thing must.
Tracking with_ball_height(Tracking play) {
  const double thrown = play.frame_of("pass_forward").value_or(0);
  const double arrived = thrown > 0 ? play.frame_of("pass_arrived").value_or(0) : 0;
  for (std::size_t frame = play.start() + 1; frame < play.frames; ++frame) {
    const double flight =
        std::max(0.0, (frame - thrown) * (arrived - frame)) / (play.frame_rate * play.frame_rate);
    if (play.ball.path()[frame].z == 0)
      play.ball.path()[frame].z = carrying_height + (arrived > thrown ? 9.81 / 2 * flight : 0);
  }
  return play;
}

Excerpt excerpt_of(const Tracking& play, const TrackingFilter& filter, Span /*span*/) {
  Excerpt excerpt{world_of(play, play.start()), {}, formatted("Game {}, play {}", play.game, play.id)};
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    if (filter.selects(play, play.players[id])) excerpt.picked.push_back(id);
  }
  return excerpt;
}

Footage footage_of(Tracking tracked) {
  const Tracking play = with_ball_height(std::move(tracked));
  return Footage::of(game_for(play.sport), world_of(play, 0), play.seconds(), "play " + play.id, {}, &play);
}

Tracking simulated(const std::string& teacher, Random& random) {
  const Play play = generate_play(random, teacher);
  return track(stage(play), play.seconds);
}

}  // namespace

const TrackedSport& tracked_sport() {
  static const TrackedSport part{
      Sport::american_football,
      selected_episodes,
      excerpt_of,
      footage_of,
      3,
      stretches_of,
      world_for,
      [](bool together) { return std::vector{cover_baseline(together), zone_baseline(together)}; },
      coverage_in,
      simulated};
  return part;
}

const Scouting& scouting() {
  static const std::vector<Scouting::RoleGroup> groups{
      {"Backs and linebackers", {"DB", "LB"}}, {"Receivers", {"WR", "TE"}}, {"Running backs", {"RB"}}};
  static const Scouting part{.role_groups = groups,
                             .side_of = side_of,
                             .fronts = fronts(),
                             .coverages = coverages(),
                             .blitzes = blitzes(),
                             .against_call = against_call,
                             .against_defence_of = against_defence_of,
                             .route_tree = route_tree(),
                             .with_branch = with_branch,
                             .branch_like = branch_like,
                             .protections = protections(),
                             .with_protection = with_protection,
                             .play_of = play_of,
                             .whistle_frame = whistle_frame,
                             .plays_like = plays_like,
                             .tendencies = tendencies_of};
  return part;
}

}  // namespace understudy::football
