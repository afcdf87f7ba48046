#pragma once

#include "core/situation.hpp"
#include "engine/palette.hpp"
#include "engine/world.hpp"

namespace understudy {

struct TrackedPlayer;

/// For a glimpse: adds a player for each row of an entity list that begins with an offset and a velocity.
inline void add_players(World& world, const Situation& situation, std::string_view list, int team,
                        Vec2 origin) {
  const EntityRows rows = situation.schema().rows(*situation.schema().sensor(list), situation.values());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Vec2 velocity = vector_of(rows[row].subspan(2));
    world.players.push_back({.team = team,
                             .position = origin + vector_of(rows[row]),
                             .velocity = velocity,
                             .heading = direction_of(velocity)});
  }
}

/// Something solid that stands on the field, such as a post or a wall.
struct Prop {
  Vec3 low{};
  Vec3 high{};
  Colour colour;
};

/// How a game looks.
class Artist {
 public:
  virtual ~Artist() = default;

  /// The empty field, in the world's coordinates.
  virtual Scene field(const Palette& palette) const = 0;
  /// The same, as it is marked for this world.
  virtual Scene field_for(const World& /*world*/, const Palette& palette) const { return field(palette); }
  virtual double player_radius() const = 0;
  /// The part of the field to show of this world. It moves smoothly as the world does.
  virtual Box framing(const World& /*world*/) const { return field(screen_palette).bounds; }
  /// Adds the markings that move with the play, such as a line of scrimmage.
  virtual void mark(const World& /*world*/, const Palette& /*palette*/, Scene& /*scene*/) const {}
  /// Adds what scripted players have in mind, beyond the names of their rules.
  virtual void annotate(const World& /*world*/, const Palette& /*palette*/, Scene& /*scene*/) const {}
  /// Tracking may have lost it.
  virtual bool shows_ball(const World& /*world*/) const { return true; }
  /// Only the 3D view shows these. The ball is the egg in its box, a little larger than life.
  virtual Prop ball() const { return {Vec3(-0.14), Vec3(0.14), daylight_palette.ball}; }
  virtual std::vector<Prop> props(const World& /*world*/) const { return {}; }
  /// Gives a figure the label, kit and stance of his player.
  virtual void dress(const Player& /*player*/, TrackedPlayer& /*figure*/) const {}
  /// What one player sensed, put back on the field with him as player 0. It cannot be played on.
  virtual World glimpse(const Situation& situation) const = 0;
};

}  // namespace understudy
