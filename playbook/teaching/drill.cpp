#include "playbook/teaching/drill.hpp"

namespace understudy {

World Drill::attempt(Random& random) const {
  constexpr double on_the_ball = 1.5;
  const auto shift = [&] { return variation * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)}; };
  World world = start;
  world.luck = random.next();
  world.random = Random(world.luck);
  const Vec2 with_ball = shift();
  for (Player& each : world.players) {
    each.position +=
        glm::distance(each.position, Vec2(start.ball.position)) < on_the_ball ? with_ball : shift();
  }
  world.ball.position += Vec3(with_ball, 0);
  return world;
}

}  // namespace understudy
