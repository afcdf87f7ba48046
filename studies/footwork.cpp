#include "studies/footwork.hpp"

#include "render/solid/troupe.hpp"

namespace understudy {
namespace {

using namespace animation;

constexpr double rate = 60;
constexpr double planted_height = 0.05;

bool sound(const Joints& joints, const Joints& before, bool in_a_stance) {
  for (std::size_t joint = 0; joint < joint_count; ++joint) {
    if (!(joints[joint].z > -0.05 && glm::distance(joints[joint], before[joint]) * rate < 40)) return false;
  }
  return joints[crown].z > (in_a_stance ? 0.6 : 1.1) && joints[crown].z < 2.3;
}

}  // namespace

Footwork footwork_of(const Tracking& match, const Poser& poser) {
  Footwork footwork;
  for (std::size_t player = 0; player < match.players.size(); ++player) {
    const bool crouches = match.players[player].stance != TrackedPlayer::Stance::upright;
    const double upright_from = crouches ? match.time_of(match.start()) + 0.6 : 0;
    for (const Spell& spell : match.players[player].trail.spells) {
      const double start = match.time_of(spell.first) + 1e-6;
      Joints before = poser(player, start);
      for (int tick = 1; start + tick / rate < match.time_of(spell.end() - 1); ++tick) {
        const double time = start + tick / rate;
        const Joints joints = poser(player, time);
        footwork.off_path.add(glm::distance(Vec2(joints[hips]), Vec2(spell.at(time * match.frame_rate))));
        for (const std::size_t foot : {on(0, toe), on(1, toe)}) {
          if (joints[foot].z < planted_height)
            footwork.slide.add(glm::length(Vec2(joints[foot] - before[foot])) * rate);
        }
        footwork.blow_ups += sound(joints, before, time < upright_from) ? 0 : 1;
        before = joints;
      }
    }
  }
  return footwork;
}

Footwork footwork_of(const std::shared_ptr<const Tracking>& match, std::shared_ptr<const Motion> motion) {
  Troupe troupe(match, std::move(motion));
  return footwork_of(*match,
                     [&](std::size_t player, double time) { return troupe.pose(player, time)->joints(); });
}

}  // namespace understudy
