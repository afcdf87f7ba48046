#include "games/eleven/parts.hpp"

#include "engine/tracked_sport.hpp"
#include "games/eleven/formation.hpp"
#include "games/eleven/samples.hpp"
#include "games/eleven/state.hpp"
#include "games/eleven/tracked.hpp"

namespace understudy::eleven {

namespace {

std::vector<Episode> picked_episodes(TrackingSet& set, const TrackingFilter& filter,
                                     const Progress& /*progress*/) {
  std::vector<Episode> all;
  for (const Tracking& match : set.plays) {
    for (Episode& episode : episodes_of(match, Pick(filter.roles, filter.where)))
      all.emplace_back(std::move(episode)).recording = match.name;
  }
  return all;
}

/// Those who are off the pitch are left out, and the rest go by their numbers.
Excerpt excerpt_of(const Tracking& match, const TrackingFilter& filter, Span span) {
  const Pick pick(filter.roles, filter.where);
  const std::size_t frame = match.frames_in(span.from);
  World world = world_of(match, frame, span.seconds);
  std::vector<PlayerId> picked;
  for (PlayerId id = 0; const TrackedPlayer& player : match.players) {
    if (!world.players[id].lost) {
      if (pick.takes(match, player, frame)) picked.push_back(id);
      if (!player.number.empty()) world.players[id].name = player.number;
      ++id;
      continue;
    }
    const auto leave_out = [&](auto& list) { list.erase(list.begin() + static_cast<long>(id)); };
    leave_out(world.players);
    leave_out(world.orders);
    leave_out(state_of(world).stations);
  }
  // So that the picture shows the match's clock.
  world.tick = std::lround(span.from / tick);
  state_of(world).tracks_began = world.time = static_cast<double>(world.tick) * tick;
  return {std::move(world), picked, match.name};
}

Footage footage_of(Tracking match) {
  const World world = world_of(match, 0, 0);
  return Footage::staged(game_for(Sport::soccer), world, std::move(match), world_of);
}

/// Play is cut into even stretches. Each picked player is replaced in every one that begins with the ball in
/// sight and through which he is tracked.
Result<std::vector<Stretch>> stretches_of(const Tracking& match, const GhostOptions& options) {
  const Pick pick(options.filter.roles, options.filter.where);
  const std::size_t frames = std::max<std::size_t>(1, match.frames_in(options.seconds));
  std::vector<Stretch> stretches;
  for (std::size_t first = match.frames_in(0.2); first + frames < match.frames; first += frames) {
    Stretch stretch{first, first + frames};
    for (PlayerId id = 0; id < match.players.size(); ++id) {
      const TrackedPlayer& player = match.players[id];
      const Spell* real = player.trail.spell_at(first);
      // On his first frame he has no velocity yet.
      if (real == nullptr || real->first == first || real->end() <= stretch.last) continue;
      if (match.shows_play(player, first, stretch.last) && pick.takes(match, player, first))
        stretch.ghosts[id] = stretch.last;
    }
    if (match.ball_known(first)) stretches.push_back(std::move(stretch));
  }
  return stretches;
}

World world_for(const Tracking& match, const Stretch& stretch, const GhostOptions& options) {
  return world_of(match, stretch.first, options.seconds);
}

/// He keeps his place in the team's shape. The settings are the best on the first four minutes of the Tracab
/// sample; docs/figures.md gives the command.
std::vector<Baseline> baselines(bool /*together*/) {
  return {{"formation",
           {{"ball_pull", 0, 0.2}, {"follow", 0.925, 0.2}, {"urgency", 0.03, 0.04}, {"response", 0.9, 0.4}},
           [](const Baseline& given, const World&, PlayerId) -> Cloned<Rule> {
             return std::make_unique<FormationRule>(FormationRule::Settings{
                 given["ball_pull"], given["follow"], given["urgency"], given["response"]});
           }}};
}

}  // namespace

const TrackedSport& tracked_sport() {
  static const TrackedSport part{Sport::soccer, picked_episodes, excerpt_of, footage_of, 5,
                                 stretches_of,  world_for,       baselines};
  return part;
}

}  // namespace understudy::eleven
