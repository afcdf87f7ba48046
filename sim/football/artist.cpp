#include "sim/football/artist.hpp"

#include "sim/football/state.hpp"

namespace understudy::football {
namespace {

constexpr Box pitch{{0, 0}, {120 * metres_per_yard, 160.0 / 3 * metres_per_yard}};

class FootballArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    return {pitch.grown(2),
            palette.background,
            {Polygon{pitch.corners(), palette.ground, {palette.markings, 0.08}}}};
  }
  double player_radius() const override { return 0.55; }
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
  static const FootballArtist only;
  return only;
}

}  // namespace understudy::football
