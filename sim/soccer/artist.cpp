#include "sim/soccer/artist.hpp"

#include "sim/soccer/state.hpp"

namespace understudy::soccer {
namespace {

constexpr Box pitch{{-half_length, -half_width}, {half_length, half_width}};

class SoccerArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    return {pitch.grown(2),
            palette.background,
            {Polygon{pitch.corners(), palette.ground, {palette.markings, 0.08}}}};
  }
  double player_radius() const override { return soccer::player_radius; }
  Box framing(const World& /*world*/) const override { return pitch.grown(2); }
  Glimpse glimpse(const Situation& situation) const override {
    const ValueView at = situation["position"];
    Glimpse glimpse;
    glimpse.world.players = {{.position = {at[0], at[1]}}};
    return glimpse;
  }
};

}  // namespace

const Artist& artist() {
  static const SoccerArtist only;
  return only;
}

}  // namespace understudy::soccer
