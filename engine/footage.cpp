#include "engine/footage.hpp"

#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/play/grammar.hpp"
#include "engine/rules/learned.hpp"

namespace understudy {
namespace {

constexpr double lead_in_seconds = 3;
constexpr double after_the_whistle = 3;

Vec3 seen_ball(const Game& game, const World& world) {
  const bool at_his_feet = game.info.grammar != nullptr && game.info.grammar->roster.has_board();
  if (!world.ball.holder || at_his_feet) return world.ball.position;
  const Player& holder = world.players[*world.ball.holder];
  return {holder.position + direction_of(holder.heading) * 0.3, carrying_height};
}

/// Adds frames `first` to `last` to the match. The world stands at the first.
void film(const Game& game, World world, std::size_t first, std::size_t last, Tracking& match,
          const Progress& progress) {
  const double began = world.time;
  std::size_t heard = first == 0 ? 0 : world.events.size();
  for (std::size_t frame = first; frame <= last; ++frame) {
    step_until(game, world, began + match.time_of(frame - first));
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      if (world.players[id].lost) continue;
      std::vector<Spell>& spells = match.players[id].trail.spells;
      const Vec3 place(world.players[id].position, 0);
      // He may have been put back for a kick-off.
      if (!spells.empty() && glm::distance(spells.back().path.back(), place) > 2) spells.push_back({frame});
      match.players[id].trail.add(frame, place);
      if (match.players[id].padded) match.players[id].facing.resize(frame + 1, world.players[id].heading);
    }
    if (game.info.has_ball && game.artist().shows_ball(world)) match.ball.add(frame, seen_ball(game, world));
    for (; heard < world.events.size(); ++heard) {
      const Event& event = world.events[heard];
      const bool played = event.name == "pass" || event.name == "shot";
      const bool at_feet =
          match.ball.spell_at(frame) != nullptr && match.ball.spells.back().at(frame - 1.0).z < 0.5;
      match.events.push_back({frame, event.name, event.player, event.player && played && at_feet});
    }
    if (progress && frame % 256 == 0)
      progress(static_cast<double>(frame - first) / static_cast<double>(last - first + 1));
    match.frames = frame + 1;
    const std::optional<Outcome> outcome = game.outcome(world);
    if (outcome && world.time > outcome->seconds + after_the_whistle) return;
  }
}

Tracking cast_of(const Game& game, const World& world, std::string name) {
  const std::vector<std::string> sides = game.controls().sides();
  // A whole number of ticks to a frame, or their motion would judder.
  Tracking match{.name = std::move(name),
                 .teams = {sides.front(), sides.size() > 1 ? sides[1] : "Others"},
                 .frame_rate = 1 / (game.tick_seconds() * std::ceil(0.0333 / game.tick_seconds()))};
  std::array<int, 2> counts{};
  for (const Player& player : world.players) {
    match.players.push_back(
        {player.name, std::to_string(++counts.at(player.team)), player.role, player.team});
    game.artist().dress(player, match.players.back());
  }
  return match;
}

}  // namespace

Footage Footage::staged(const Game& game, const World& world, Tracking match, WorldAt world_at) {
  Footage footage{&game, std::make_shared<Tracking>(std::move(match)),
                  game.artist().field_for(world, daylight_palette), game.artist().props(world),
                  std::move(world_at)};
  game.artist().mark(world, daylight_palette, footage.ground);
  const Box framing = game.artist().framing(world);
  footage.ground.bounds = footage.ground.bounds.with(framing.low).with(framing.high);
  return footage;
}

Footage Footage::of(const Game& game, const World& world, double seconds, std::string name,
                    const Progress& progress, const Tracking* numbered_as) {
  Tracking match = cast_of(game, world, std::move(name));
  for (PlayerId id = 0; numbered_as != nullptr && id < match.players.size(); ++id) {
    match.players[id].number = numbered_as->players[id].number;
    match.teams[match.players[id].team] = numbered_as->players[id].club;
  }
  film(game, world, 0, match.frames_in(seconds), match, progress);
  const auto played_to = [&game, world](const Tracking& filmed, std::size_t frame, double /*seconds*/) {
    World then = world;
    step_until(game, then, world.time + filmed.time_of(frame));
    return then;
  };
  return staged(game, world, std::move(match), played_to);
}

Tracking Footage::what_if(double time, double seconds, const std::set<PlayerId>& players,
                          const Driver& driver) const {
  const std::size_t first = std::min(match->frames_in(time), match->frames - 1);
  const auto past = [&](const Trail& whole) {
    Trail trail;
    const Spell* spell = whole.spell_at(first);
    for (std::size_t frame = first - std::min(first, match->frames_in(lead_in_seconds)); frame < first;
         ++frame) {
      if (spell != nullptr && frame >= spell->first) trail.add(frame, spell->at(frame));
    }
    return trail;
  };
  Tracking other{match->name, match->teams, match->pitch, match->frame_rate, 0, {}, past(match->ball)};
  other.players = match->players;
  for (TrackedPlayer& player : other.players) {
    player.trail = past(player.trail);
    player.facing.resize(std::min(player.facing.size(), first));
  }
  World world = world_at(*match, first, seconds);
  for (const PlayerId player : players)
    world.orders.at(player) = Orders::of(std::make_unique<LearnedRule>(driver.clone()));
  film(*game, std::move(world), first, std::min(first + match->frames_in(seconds), match->frames - 1), other,
       {});
  return other;
}

}  // namespace understudy
