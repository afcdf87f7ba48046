#pragma once

#include "core/environment.hpp"
#include "tests/support/teaching.hpp"

namespace understudy::test {

/// A shooting range. It pays to fire on the side that the wind blows from, with as much power as the range is
/// long. The teacher ignores both: he picks left or right by chance, never up, and any power from 2 to 8.
class Range final : public Environment {
 public:
  static const Schema& schema() {
    static const Schema made =
        ok(Schema::make({.sensors = {Sensor::number("wind"), Sensor::number("length")},
                         .actuators = {Actuator::category("side", {"left", "right", "up"}),
                                       Actuator::number("power").within(2)}}));
    return made;
  }

  static Recording taught(int episodes = 40) {
    Recording recording =
        scripted(schema(), episodes, shots, [](int, Random& random, Situation& seen, Action& done) {
          blow(random, seen);
          done.choose("side", random.chance(0.5) ? "left" : "right").set("power", between(random, 2, 8));
        });
    for (Episode& episode : recording.episodes) {
      episode.ending = Ending::terminated;
      for (Sample& sample : episode.samples) sample.reward = pay(sample.situation, sample.action)[0];
    }
    return recording;
  }

  std::vector<std::string> rewards() const override { return {"hit", "reach"}; }

  const Step& reset(std::uint64_t seed) override {
    random_ = Random(seed);
    fired_ = 0;
    step_.ending = Ending::unfinished;
    blow(random_, step_.situation);
    return step_;
  }

  const Step& step(const Action& action) override {
    step_.rewards = pay(step_.situation.values(), action.values());
    if (tamper) tamper(step_);
    step_.ending = ++fired_ == shots ? Ending::terminated : Ending::unfinished;
    blow(random_, step_.situation);
    return step_;
  }

  std::function<void(Step&)> tamper;

 private:
  static constexpr int shots = 10;

  static void blow(Random& random, Situation& seen) {
    seen.set("wind", between(random, -1, 1)).set("length", between(random, 0, 10));
  }
  static Values pay(ValueView seen, ValueView done) {
    // Firing up would pay best of all, but is not in the teacher's style.
    const float hit = done[0] == 2 ? 2.0F : (seen[0] < 0) == (done[0] == 0) ? 1.0F : 0.0F;
    return {hit, -std::abs(done[1] - seen[1])};
  }

  Random random_;
  int fired_ = 0;
  Step step_{Situation(schema())};
};

inline std::unique_ptr<Environment> make_range() {
  return std::make_unique<Range>();
}

}  // namespace understudy::test
