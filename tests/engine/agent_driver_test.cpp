#include "engine/agent_driver.hpp"

#include "tests/support/teaching.hpp"

namespace understudy::test {
namespace {

/// He presses at random, ten times a second.
Policy fidget() {
  const Schema schema = ok(Schema::make({{Sensor::flag("lit")}, {Actuator::button("press")}}));
  return ok(Policy::learn(scripted(schema, 10, 50, [](int, Random& random, Situation& seen, Action& done) {
    seen.set("lit", 1);
    done.set("press", random.chance(0.5) ? 1 : 0);
  })));
}

std::string presses_of(Driver& driver, int ticks) {
  std::string presses;
  while (ticks-- > 0)
    presses += driver.decide(Situation(driver.schema()).set("lit", 1)).action.active("press") ? 'x' : '.';
  return presses;
}

TEST_CASE("an agent's driver holds its decisions for the teacher's step, and a copy plays on as it does") {
  Cloned<Driver> driver = agent_driver(fidget(), 0.05);
  driver->reset(3);
  const std::string opening = presses_of(*driver, 41);
  for (std::size_t tick = 1; tick < opening.size(); tick += 2) CHECK(opening[tick] == opening[tick - 1]);
  CHECK(opening.find("x.") != std::string::npos);

  Cloned<Driver> copy = driver;
  CHECK(presses_of(*copy, 40) == presses_of(*driver, 40));
  driver->reset(3);
  CHECK(presses_of(*driver, 41) == opening);
  CHECK_FALSE(driver->set_difficulty(2));
}

}  // namespace
}  // namespace understudy::test
