// `game teach` records, learns and saves. `game` alone loads and acts.
#include <iostream>

#include <understudy/core/conform.hpp>
#include <understudy/learner/atlas.hpp>
#include <understudy/recorder/journal.hpp>
#include <understudy/sdk/agent.hpp>

using namespace understudy;

namespace {

template <class Outcome>
Outcome checked(Outcome outcome) {
  if (outcome) return outcome;
  std::cerr << outcome.error().message << '\n';
  std::exit(1);
}

Status teach() {
  const Schema schema = *checked(Schema::make({{Sensor::number("heat")}, {Actuator::button("fan")}}));
  {
    const auto journal = *checked(Journal::open("game.journal", schema));
    Recorder recorder(*journal);
    for (int tick = 0; tick < 400; ++tick) {
      const auto heat = static_cast<float>(tick * 7 % 40);
      if (Status recorded = recorder.tick(Situation(schema).set("heat", heat),
                                          Action(schema).set("fan", heat > 20 ? 1 : 0));
          !recorded)
        return recorded;
    }
  }
  return checked(Policy::learn(checked(read_journal("game.journal"))->recording))->save("game.policy");
}

}  // namespace

int main(int count, char** /*arguments*/) {
  if (count > 1) return checked(teach()) ? 0 : 1;
  const Policy policy = *checked(Policy::load("game.policy"));
  Agent agent(policy);
  const auto fan_at = [&](float heat) {
    return agent.act(Situation(policy.schema()).set("heat", heat)).action.active("fan");
  };
  return fan_at(35) && !fan_at(5) ? 0 : 1;
}
