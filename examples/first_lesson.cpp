// Teaches an agent to dodge, then lets it play. It needs only the runtime.
#include <iostream>

#include <understudy/sdk/agent.hpp>

using namespace understudy;

int main() {
  const Result<Schema> schema = Schema::make({
      .sensors = {Sensor::vector("rock")},
      .actuators = {Actuator::category("dodge", {"stay", "left", "right"})},
  });
  Agent agent{Policy(*schema)};
  Situation seen(*schema);
  Action done(*schema);

  Random random(1);
  for (int tick = 0; tick < 600; ++tick) {
    const auto x = static_cast<float>(random.uniform(-5, 5));
    const auto y = static_cast<float>(random.uniform(0, 10));
    seen.set("rock", {x, y});
    done.choose("dodge", y > 4 ? "stay" : x > 0 ? "left" : "right");  // Your player's input goes here.
    if (const Status taught = agent.watch(seen, done); !taught) std::cerr << taught.error().message << '\n';
  }
  if (!agent.finish_learning()) return 1;  // A game need not wait for this.

  const Decision& decision = agent.act(seen.set("rock", {2, 1}));
  std::cout << "dodge " << decision.action.category("dodge") << ", quality " << decision.quality << '\n';
  return decision.action.category("dodge") == "left" ? 0 : 1;
}
