#include "neural/tune.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "learner/inspect.hpp"
#include "neural/training/networks.hpp"
#include "sdk/agent.hpp"
#include "tests/neural/range.hpp"
#include "tests/support/files.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

TuneOptions briefly(Goals goals = {}) {
  return {.goals = std::move(goals),
          .decisions = 30'000,
          .regimen = {.decisions_a_round = 1500, .lanes = 2, .rate = 3e-3, .trust = 0}};
}

struct Played {
  std::array<double, 2> rewards{};  ///< For a shot.
  std::vector<Values> actions;
};

Played play(const Policy& policy, float difficulty) {
  constexpr int episodes = 100;
  Performer performer(policy);
  ok(performer.set_difficulty(difficulty));
  Range range;
  Played played;
  for (int episode = 0; episode < episodes; ++episode) {
    for (const auto* step = &range.reset(1000 + episode); step->ending == Ending::unfinished;) {
      const Action& action = performer.decide(step->situation).action;
      played.actions.push_back(action.values());
      step = &range.step(action);
      for (const int at : {0, 1}) played.rewards.at(at) += step->rewards[at] / (10.0 * episodes);
    }
  }
  return played;
}

/// A range whose rewards go wrong after so many shots.
MakeEnvironment failing_after(int shots, const std::function<void(Environment::Step&)>& spoil) {
  return [=] {
    auto range = std::make_unique<Range>();
    range->tamper = [spoil, left = shots](Environment::Step& step) mutable {
      if (--left < 0) spoil(step);
    };
    return range;
  };
}

}  // namespace

TEST_CASE("the dial rises through the clone, and stays within what was taught") {
  const Policy clone = ok(Policy::learn(Range::taught()));
  const std::string before = clone.to_bytes();
  const Policy tuned = ok(tune(clone, make_range, briefly()));
  CHECK(clone.to_bytes() == before);
  CHECK(play(tuned, 0).actions == play(clone, 0).actions);

  double last = 0;
  for (const float difficulty : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
    const Played played = play(tuned, difficulty);
    CHECK(played.rewards[0] > last + 0.05);
    last = played.rewards[0];
    CHECK(std::ranges::all_of(
        played.actions, [](const Values& done) { return done[0] != 2 && done[1] >= 2 && done[1] <= 8; }));
  }
  CHECK(last > 0.85);
  CHECK_THAT(failure(Performer(tuned).set_difficulty(1.5F)), ContainsSubstring("from -1 to 1"));
  CHECK_THAT(failure(Performer(tuned).set_difficulty(absent)), ContainsSubstring("from -1 to 1"));
}

TEST_CASE("a goal nudges a continuous actuator toward it") {
  const Policy clone = ok(Policy::learn(Range::taught()));
  const Policy tuned = ok(tune(clone, make_range, briefly({{"reach", 1}})));
  const double usual = play(clone, 0).rewards[1];
  CHECK(play(tuned, 1).rewards[1] > usual + 0.5);
  CHECK(play(tuned, -1).rewards[1] < usual - 0.5);
}

TEST_CASE("a tuning outlasts saving, further teaching and pruning, and explains itself") {
  const Policy tuned = ok(tune(ok(Policy::learn(Range::taught())), make_range, briefly()));
  const Policy loaded = ok(Policy::from_bytes(tuned.to_bytes()));
  CHECK(play(loaded, 0.7F).actions == play(tuned, 0.7F).actions);
  CHECK(loaded.tuning()->goals == Goals{{"hit", 1}});
  CHECK(loaded.tuning()->rounds.back().reward > loaded.tuning()->rounds.front().reward + 2);

  Agent agent(loaded);
  Situation situation(Range::schema());
  Action action(Range::schema());
  const Recording more = Range::taught(3);
  for (const Sample& sample : more.episodes[2].samples) {
    situation.assign(sample.situation);
    action.assign(sample.action);
    ok(agent.watch(situation, action));
  }
  ok(agent.finish_learning());
  CHECK(play(loaded, 1).rewards[0] > 0.8);
  CHECK(play(ok(pruned_to(tuned, tuned.to_bytes().size() * 3 / 4)), 1).rewards[0] > 0.75);

  situation.set("wind", -0.9F);
  const Explanation better = ok(explain(tuned, situation, 1));
  const Explanation poorer = ok(explain(tuned, situation, -1));
  CHECK(better.action.category("side") == "left");
  CHECK(poorer.action.category("side") == "right");
  CHECK_THAT(better.parts[0].reason + poorer.parts[0].reason, ContainsSubstring("the difficulty favours"));
}

TEST_CASE("an interrupted run resumes to the same result, on any number of threads") {
  const Scratch folder;
  const Policy clone = ok(Policy::learn(Range::taught()));
  TuneOptions options = briefly();
  options.decisions = 9000;
  const Policy whole = ok(tune(clone, make_range, options));

  options.threads = 1;
  options.checkpoint = folder / "run.checkpoint";
  options.report = [](std::span<const TuningRound> rounds, double /*done*/) {
    if (rounds.size() == 3) throw std::logic_error("stopped");
  };
  CHECK_THROWS_WITH(tune(clone, make_range, options), "stopped");
  std::vector<std::size_t> reported;
  options.report = [&](std::span<const TuningRound> rounds, double /*done*/) {
    reported.push_back(rounds.size());
  };
  const Policy resumed = ok(tune(clone, make_range, options));
  CHECK(reported.front() == 4);
  CHECK(play(resumed, 1).actions == play(whole, 1).actions);
  CHECK(play(resumed, -1).actions == play(whole, -1).actions);

  const std::string kept = contents(options.checkpoint);
  options.goals = {{"reach", 1}};
  CHECK_THAT(failure(tune(clone, make_range, options)),
             ContainsSubstring("another policy, goals, opponents or seed"));
  CHECK(contents(options.checkpoint) == kept);
  options.checkpoint = folder.write("cut.checkpoint", kept.substr(0, kept.size() / 2));
  CHECK_THAT(failure(tune(clone, make_range, options)), ContainsSubstring("cut short or damaged"));
  options.checkpoint = folder.write("notes.checkpoint", "my notes");
  CHECK_THAT(failure(tune(clone, make_range, options)), ContainsSubstring("not a checkpoint"));
  CHECK(contents(options.checkpoint) == "my notes");
}

TEST_CASE("a bad reward or divergence stops with the cause, and keeps the last good round") {
  const Scratch folder;
  const Policy clone = ok(Policy::learn(Range::taught()));
  TuneOptions options = briefly();
  options.checkpoint = folder / "run.checkpoint";
  CHECK_THAT(failure(tune(clone, failing_after(1600, [](auto& step) { step.rewards[0] = absent; }), options)),
             ContainsSubstring("round 3") && ContainsSubstring("the reward 'hit' was nan") &&
                 ContainsSubstring("Round 2 is kept in"));
  const std::string good = contents(options.checkpoint);

  options.regimen.rate = 1000;
  CHECK_THAT(failure(tune(clone, make_range, options)), ContainsSubstring("round 3: training diverged"));
  CHECK(contents(options.checkpoint) == good);

  options.regimen = briefly().regimen;
  CHECK(play(ok(tune(clone, make_range, options)), 1).rewards[0] > 0.85);
}

TEST_CASE("tuning refuses what it cannot work with") {
  const Policy clone = ok(Policy::learn(Range::taught(5)));
  const auto refusal = [&](const MakeEnvironment& make, const TuneOptions& options) {
    return failure(tune(clone, make, options));
  };
  CHECK_THAT(refusal(make_range, briefly({{"win", 1}})),
             ContainsSubstring("no reward 'win'; choose from hit, reach"));
  CHECK_THAT(refusal(make_range, briefly({{"hit", 0}})), ContainsSubstring("weight of 0"));
  CHECK_THAT(refusal(make_range, briefly({{"hit", absent}})), ContainsSubstring("needs a weight"));
  CHECK_THAT(refusal(make_range, {.minutes = -1}), ContainsSubstring("more than 0 minutes"));
  CHECK_THAT(refusal(failing_after(0, [](auto& step) { step.rewards[0] = 0; }), briefly()),
             ContainsSubstring("gave no reward"));
  CHECK_THAT(refusal(failing_after(5, [](auto& step) { step.rewards.pop_back(); }), briefly()),
             ContainsSubstring("gave 1 rewards, but it names 2"));
  CHECK_THAT(failure(tune(Policy(Range::schema()), make_range)), ContainsSubstring("learned nothing yet"));
  const Policy other = ok(Policy::learn(scripted(everything(), 5, 10, do_everything)));
  CHECK_THAT(failure(tune(other, make_range)), ContainsSubstring("other sensors or actuators"));
}

TEST_CASE("a recording's rewards tune a policy with no game") {
  Recording taught = Range::taught(300);
  const Policy clone = ok(Policy::learn(taught));
  const Policy tuned = ok(tune(clone, taught));
  CHECK(play(tuned, 1).rewards[0] > 0.8);
  CHECK(play(tuned, -1).rewards[0] < 0.4);  // A late reaction is right by chance half the time.

  for (Episode& episode : taught.episodes) {
    for (Sample& sample : episode.samples) sample.reward = -std::abs(sample.action[1] - sample.situation[1]);
  }
  CHECK(play(ok(tune(clone, taught)), 1).rewards[1] > play(clone, 0).rewards[1] + 0.2);

  for (Episode& episode : taught.episodes) {
    for (Sample& sample : episode.samples) sample.reward = 0;
  }
  CHECK_THAT(failure(tune(clone, taught)), ContainsSubstring("holds no rewards"));
}

TEST_CASE("the runtime's network gives what LibTorch's does") {
  using namespace neural;
  Random random(1);
  const auto fill = [&](std::span<float> numbers, double reach) {
    for (float& number : numbers) number = between(random, -reach, reach);
  };
  Network network = fresh_network({.features = 200, .units = 32, .slots = 5, .traits = 9, .amounts = 2}, 1);
  for (Values* numbers : {&network.centres, &network.scales, &network.trait_scales, &network.output_biases,
                          &network.layers[0].biases})
    fill(*numbers, 1);
  fill(network.outputs.values(), 0.1);

  Experience rows(network, 3);
  Matrix expected(0, 3 + 2);
  for (Values features(200); rows.size() < 200;) {
    Offer offer{.options = {{4}, {0}, {2}}, .traits = Values(std::size_t{3} * 9), .taken = random.below(3)};
    fill(features, 8);
    fill(offer.traits, 8);
    Network::Activations activations;
    network.forward(features, activations);
    for (std::size_t at = 0; at < 3; ++at)
      expected.append(Values{
          network.score(activations, offer.options[at].slot, ValueView(offer.traits).subspan(9 * at, 9))});
    offer.measure(network, activations, 1, nullptr);
    expected.append(offer.amount);
    rows.add(features, offer);
  }
  const Matrix actual = loaded<Trainer>().evaluate(network, rows);
  float worst = 0;
  for (std::size_t at = 0; at < expected.values().size(); ++at)
    worst = std::max(worst, std::abs(actual.values()[at] - expected.values()[at]));
  CAPTURE(worst);
  CHECK(learner::length_of(expected.values()) > 50);
  CHECK(worst < 1e-5);
}
