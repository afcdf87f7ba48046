#include "render/picture.hpp"

#include <algorithm>

#include "render/anchor_map.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

constexpr Colour shade = Colour::of(0x000000);

/// What is written on him: a short name, a short role, or the number that ends his name.
std::string badge_of(const Player& player) {
  if (!player.name.empty() && player.name.size() <= longest_badge) return player.name;
  if (!player.role.empty() && player.role.size() <= longest_badge) return player.role;
  const std::string number = player.name.substr(player.name.find_last_not_of("0123456789") + 1);
  return number.size() <= longest_badge ? number : "";
}

/// A high ball is larger, and lifts away from its shadow.
void draw_ball(const World& world, double player_radius, const Look& look, Scene& scene) {
  const double radius = player_radius / 2;
  Vec2 at = world.ball.position;
  double height = std::clamp(world.ball.position.z, 0.0, 30.0);
  if (world.ball.holder) {
    const Player& holder = world.players[*world.ball.holder];
    at = holder.position + direction_of(holder.heading) * (1.35 * player_radius);
    height = 0;
  }
  if (height > 0) scene.add(Disc{at, radius, shade.faded(0.4 * look.opacity)});
  scene.add(Disc{at + Vec2(0, 0.35 * height),
                 radius * (1 + 0.07 * height),
                 look.palette.ball.faded(look.opacity),
                 {look.palette.background.faded(look.opacity), 0.2 * radius}});
}

void name_rules(const World& world, double radius, const Look& look, Scene& scene) {
  Lettering lettering(scene);
  for (const Player& player : world.players) lettering.keep_clear(player.position, radius);
  for (PlayerId id = 0; id < world.orders.size(); ++id) {
    std::string name(world.orders[id].rule_name());
    if (name == "none" || world.players[id].lost) continue;
    std::ranges::replace(name, '_', ' ');
    lettering.beside(
        {name, world.players[id].position, 1.05 * radius, look.palette.ink.faded(0.85 * look.opacity)},
        1.3 * radius);
  }
}

}  // namespace

Scene picture_of(const Game& game, const World& world, const Look& look) {
  Scene scene = game.artist().field_for(world, look.palette);
  scene.bounds = game.artist().framing(world);
  game.artist().mark(world, look.palette, scene);
  if (look.overlays) game.artist().annotate(world, look.palette, scene);
  draw_players(game, world, look, scene);
  return scene;
}

void draw_players(const Game& game, const World& world, const Look& look, Scene& scene) {
  const double radius = game.artist().player_radius();
  if (look.focus && *look.focus < world.players.size()) {
    const Colour ring = look.palette.highlight.faded(look.opacity);
    scene.add(
        Disc{world.players[*look.focus].position, 1.7 * radius, ring.faded(0.15), {ring, 0.16 * radius}});
  }
  Look faint = look;
  faint.opacity *= 0.3;
  for (const Player& player : world.players) draw_player(player, radius, player.lost ? faint : look, scene);
  if (game.info.has_ball && game.artist().shows_ball(world)) draw_ball(world, radius, look, scene);
  if (look.overlays) name_rules(world, radius, look, scene);
}

Colour kit_of(const Player& player, const Palette& palette) {
  return player.bib.empty() ? palette.teams[player.team == 0 ? 0 : 1] : kit_colour(player.bib, palette);
}

// The first team is solid and the second is ringed, so that they differ without colour too.
void draw_player(const Player& player, double radius, const Look& look, Scene& scene) {
  const Palette& palette = look.palette;
  const bool solid = player.team == 0;
  const Colour kit = kit_of(player, palette);
  const Vec2 at = player.position;
  const Vec2 ahead = direction_of(player.heading) * radius;
  scene.add(Polygon{{at + 1.45 * ahead, at + 0.86 * ahead + 0.46 * left_of(ahead),
                     at + 0.86 * ahead - 0.46 * left_of(ahead)},
                    kit.faded(look.opacity)});
  if (solid) {
    scene.add(Disc{at, radius, kit.faded(look.opacity)});
  } else {
    scene.add(Disc{at,
                   0.9 * radius,
                   blend(palette.background, kit, 0.15).faded(look.opacity),
                   {kit.faded(look.opacity), 0.2 * radius}});
  }
  const std::string badge = badge_of(player);
  if (badge.empty()) return;
  scene.add(Caption{badge, at, radius * std::min(1.3, 1.55 / width_of(badge, 1)),
                    (solid ? palette.background : palette.ink).faded(look.opacity)});
}

void draw_intent(const Game& game, const World& world, PlayerId player, const Intent& intent, Colour colour,
                 Scene& scene) {
  const double radius = game.artist().player_radius();
  const auto arrow = [&](Vec2 from, Vec2 to, double gap, bool dashed) {
    if (glm::distance(from, to) < gap + radius) return;
    scene.add_arrow({{from + direction_of(to - from) * gap, to}, {colour, 0.24 * radius, dashed}});
  };
  const Vec2 at = world.players[player].position;
  const double gap = 1.7 * radius;
  if (intent.destination) arrow(at, *intent.destination, gap, false);
  // As long as the speed that it would add in a second.
  if (const auto& push = intent.acceleration) arrow(at, at + direction_of(*push) * gap + *push, gap, false);
  if (intent.strike)
    arrow(game.info.has_ball ? Vec2(world.ball.position) : at, intent.strike->aim, 0.7 * radius, true);
}

World glimpse_of(const Game& game, const Schema& schema, const Sample& sample) {
  Situation situation(schema);
  situation.assign(sample.situation);
  return game.artist().glimpse(situation);
}

Scene picture_of(const Schema& schema, const Sample& sample, const Labels& labels, const Look& look) {
  const Game* game = game_with(schema, labels);
  if (game == nullptr) return anchor_map(schema, sample, look);
  const World world = glimpse_of(*game, schema, sample);
  Scene scene = picture_of(*game, world, {.palette = look.palette, .focus = 0, .opacity = look.opacity});
  if (sample.action.size() != game->schema().action_size()) return scene;
  Action action(game->schema());
  action.assign(sample.action);
  draw_intent(*game, world, 0, game->intent_of(action, world, 0), look.palette.highlight.faded(look.opacity),
              scene);
  return scene;
}

}  // namespace understudy
