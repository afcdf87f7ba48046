#include <algorithm>
#include <numbers>

#include "games/soccer/parts.hpp"
#include "games/soccer/state.hpp"
#include "render/soccer_pitch.hpp"

namespace understudy::soccer {
namespace {

constexpr Box surroundings{{-half_length - 2, -half_width - 1.6}, {half_length + 2, half_width + 1.6}};

/// Its mown stripes are the columns of the teams' regions.
const SoccerPitch pitch{.size = {2 * half_length, 2 * half_width},
                        .goal = {1.3, 2 * half_goal, 2.1},
                        .line_width = 0.09,
                        .stripes = 6,
                        .centre_radius = 3,
                        .corner_radius = 0.7,
                        .penalty_distance = 7.5,
                        .areas = {arc({}, 6, -std::numbers::pi / 2, std::numbers::pi / 2)}};

void draw_plan(const World& world, int team, const Palette& palette, Scene& scene) {
  constexpr std::array phases{"Kick-off", "Defending", "Attacking"};
  const TeamPlan& plan = state_of(world).plans[team];
  // Nobody keeps the plan of a team that has no scripted field player.
  if (!plan.updated_at || world.tick - *plan.updated_at > ticks_per_second) return;
  const Colour kit = palette.teams[team];
  scene.add(Caption{phases[static_cast<std::size_t>(plan.phase)],
                    {turned_for(team, -goal_centre).x, half_width + 0.8},
                    0.8,
                    kit,
                    team == 0 ? Caption::Align::left : Caption::Align::right});
  if (plan.phase != TeamPlan::Phase::attacking || plan.spots.empty()) return;

  const double best = std::ranges::max(plan.spots, {}, &SupportSpot::score).score;
  for (const SupportSpot& spot : plan.spots) {
    const double share = best > 0 ? std::clamp(spot.score / best, 0.0, 1.0) : 0;
    scene.add(Disc{turned_for(team, spot.point), 0.08 + 0.3 * share, kit.faded(0.25 + 0.25 * share)});
  }
  const auto call = [&](Shirt shirt, Vec2 point, Colour colour) {
    const Vec2 from = world.players[player_of(team, shirt)].position;
    const Vec2 to = turned_for(team, point);
    scene.add(Line{{from, to - no_longer_than(0.6, to - from)}, {colour.faded(0.7), 0.07, true}});
    scene.add(Disc{to, 0.6, {}, {colour, 0.09}});
  };
  if (plan.supporter) call(*plan.supporter, plan.support_spot, kit);
  if (plan.reception) call(plan.reception->receiver, plan.reception->point, palette.ink);
}

class SoccerArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    Scene scene{surroundings, palette.background};
    pitch.draw(palette, scene);
    return scene;
  }

  double player_radius() const override { return soccer::player_radius; }
  Box framing(const World& /*world*/) const override { return surroundings; }

  void annotate(const World& world, const Palette& palette, Scene& scene) const override {
    if (!world.game_state.has_value()) return;
    for (const int team : {0, 1}) draw_plan(world, team, palette, scene);
  }

  std::vector<Prop> props(const World& /*world*/) const override { return pitch.goals(); }

  /// Sensors are in the player's own frame, which is team 0's.
  World glimpse(const Situation& situation) const override {
    const Vec2 position = vector_of(situation["position"]);
    const auto own_number = static_cast<int>(situation["shirt"][0]) + 2;
    World world;
    world.ball.position = {vector_of(situation["ball"]), 0};
    world.ball.velocity = {vector_of(situation["ball_velocity"]), 0};
    world.players.push_back({.name = std::to_string(own_number),
                             .position = position,
                             .velocity = vector_of(situation["velocity"]),
                             .heading = vector_of(situation["heading"])});
    add_players(world, situation, "teammates", 0, position);
    add_players(world, situation, "opponents", 1, position);
    std::array<int, 2> numbers{};
    for (Player& other : std::span(world.players).subspan(1)) {
      int& number = numbers[other.team];
      if (++number == own_number && other.team == 0) ++number;
      other.name = std::to_string(number);
    }
    return world;
  }
};

}  // namespace

const Artist& artist() {
  static const SoccerArtist only;
  return only;
}

}  // namespace understudy::soccer
