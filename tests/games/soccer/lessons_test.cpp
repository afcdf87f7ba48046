#include <algorithm>
#include <deque>
#include <set>

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "common/refusal.hpp"
#include "core/mirror.hpp"
#include "engine/rules/learned.hpp"
#include "engine/rules/track.hpp"
#include "games/soccer/state.hpp"
#include "tests/games/soccer/support.hpp"

using namespace understudy;
using namespace understudy::soccer;
using Catch::Approx;
using test::FunctionDriver;
using test::play_for;
using test::soccer_game;

namespace {

Recording record(const Lesson& lesson) {
  MemorySink sink(schema());
  soccer_game().record(lesson, sink, {});
  return sink.recording;
}

Values sensed(const World& world, PlayerId player) {
  Situation situation(schema());
  soccer_game().sense(world, player, situation);
  must(situation.check());
  return situation.values();
}

Vec2 point(const Channel* channel, const Values& values) {
  return {channel->in(values)[0], channel->in(values)[1]};
}

}  // namespace

TEST_CASE("soccer: a recording played back through the actuators gives the teacher's own match") {
  const std::string teacher = GENERATE("buckland", "short-passing", "long-ball", "dribbling");
  const Recording recording = record({teacher, 2, 5});
  REQUIRE(recording.check());
  std::map<std::string, std::deque<const Sample*>> left;
  float rewards = 0;
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) {
      left["red" + schema().sensor("shirt")->categories[static_cast<std::size_t>(
                       schema().sensor("shirt")->in(sample.situation)[0])]]
          .push_back(&sample);
      rewards += sample.reward;
    }
  }

  int strays = 0;
  const Team scripted = soccer_game().scripted_team(teacher);
  Team replayed = scripted;
  for (const Shirt shirt : field_shirts) {
    auto& samples = left.at("red" + std::to_string(shirt + 1));
    replayed[shirt] = std::make_unique<LearnedRule>(
        std::make_unique<FunctionDriver>([&](const Situation& situation, Action& action) {
          if (samples.empty() || !same_values(situation.values(), samples.front()->situation))
            return void(++strays);
          action.assign(samples.front()->action);
          samples.pop_front();
        }));
  }
  World original = soccer_game().line_up(scripted, scripted, lesson_seed(5, 0));
  World replay = soccer_game().line_up(replayed, scripted, lesson_seed(5, 0));
  play_for(original, 120);
  play_for(replay, 120);
  CHECK(strays == 0);
  const Statistics statistics = soccer_game().statistics(original, 0);
  CHECK(soccer_game().statistics(replay, 0) == statistics);
  CHECK(rewards == static_cast<float>(4 * (statistics.goals - soccer_game().statistics(original, 1).goals)));
}

TEST_CASE("soccer: episodes are unbroken, and sampled ten times a second") {
  const Recording recording = record({"buckland", 6, 1});
  CHECK(static_cast<double>(recording.sample_count()) == Approx(4 * 3600).epsilon(0.05));
  const Sensor* position = schema().sensor("position");
  const Sensor* ball = schema().sensor("ball");
  double longest_gap = 0;
  double longest_move = 0;
  for (const Episode& episode : recording.episodes) {
    CHECK((episode.ending == Ending::terminated) == (episode.samples.back().reward != 0));
    for (std::size_t index = 1; index < episode.samples.size(); ++index) {
      const Sample& before = episode.samples[index - 1];
      const Sample& after = episode.samples[index];
      longest_gap = std::max(longest_gap, after.time - before.time);
      for (const Sensor* sensor : {position, ball}) {
        longest_move = std::max(
            longest_move, glm::distance(point(sensor, before.situation), point(sensor, after.situation)));
      }
    }
  }
  CHECK(longest_gap == Approx(0.1));
  CHECK(longest_move < 2.3);
  CHECK(recording == record({"buckland", 6, 1}));
}

TEST_CASE("soccer: the keyboard records one player at a time, in eight directions") {
  const Recording recording = record({"keyboard", 3, 1});
  CHECK(recording.sample_count() < 2100);
  CHECK(recording.episodes.size() > 40);
  std::set<std::pair<long, long>> steps;
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) {
      const Vec2 step = point(schema().actuator("move"), sample.action) -
                        point(schema().sensor("position"), sample.situation);
      if (!std::isnan(step.x)) steps.emplace(std::lround(step.x * 10), std::lround(step.y * 10));
    }
  }
  CHECK(steps.size() == 8);
}

TEST_CASE("soccer: sensors are blind to the scripts' plans and to a kick's aim") {
  World world = soccer_game().reset(2);
  play_for(world, 3);
  REQUIRE(referee_of(world).touch);
  World wiped = world;
  state_of(wiped).plans = {};
  state_of(wiped).referee.touch->aim = {};
  wiped.orders.assign(wiped.players.size(), {});
  for (const PlayerId player : {1, 4, 7}) CHECK(same_values(sensed(world, player), sensed(wiped, player)));
}

TEST_CASE("soccer: the schema's mirror gives what a mirrored pitch would") {
  World world = soccer_game().reset(4);
  play_for(world, GENERATE(2, 5, 11, 23));
  World mirrored = world;
  for (Player& player : mirrored.players) {
    for (Vec2* vector : {&player.position, &player.velocity, &player.heading, &player.lineup})
      vector->y *= -1;
  }
  mirrored.ball.position.y *= -1;
  mirrored.ball.velocity.y *= -1;
  for (const PlayerId player : {1, 4, 7}) {
    Values reflected;
    must(Mirror::of(schema())).reflect_situation(sensed(world, player), reflected);
    float& wing = reflected[schema().sensor("wing")->offset];
    wing = 1 - wing;
    CHECK(same_values(reflected, sensed(mirrored, player)));
  }
}

TEST_CASE("soccer: one team mixes scripted, driven, tracked and outside players") {
  const TeamGame& game = soccer_game();
  Team mixed = game.scripted_team("buckland");
  mixed[1] = std::make_unique<LearnedRule>(std::make_unique<FunctionDriver>(test::chase_and_shoot));
  mixed[3] = std::make_unique<TrackRule>(Track<Vec2>({{-10, -7}, {-10, 5}}, 1.0 / 120));
  World world = game.line_up(mixed, game.scripted_team("chasers"), 1);
  Action pressed(schema());
  pressed.set("move", {-10.0F, 7.0F});
  while (world.time < 120) {
    std::vector<Intent> intents = gather_intents(game, world);
    intents[4] = game.intent_of(pressed, world, 4);
    apply_intents(game, world, intents);
  }
  const auto played = [&](PlayerId player) {
    return std::ranges::any_of(world.events, [&](const Event& event) { return event.player == player; });
  };
  CHECK(played(1));
  CHECK(played(2));
  CHECK(world.players[3].position.y == Approx(5).margin(0.1));
  CHECK(glm::distance(world.players[4].position, {-10, 7}) < 1);
}

TEST_CASE("soccer: a teacher takes over from a driver, and his samples are corrections") {
  using Call = Coaching::Call;
  const FunctionDriver driver(test::chase_and_shoot);
  MemorySink sink(schema());
  const auto call = [](const Coaching::Moment& moment) {
    if (moment.time >= 60) return Call::end_lesson;
    return std::fmod(moment.time, 10) >= 5 && moment.decision.quality < 0.5 ? Call::take_over : Call::play_on;
  };
  soccer_game().coach({"buckland", 10, 1}, {driver, call}, sink, {});

  std::array<int, 2> samples{};
  std::array<int, 2> chases{};
  int mismarked = 0;
  for (const Episode& episode : sink.recording.episodes) {
    for (const Sample& sample : episode.samples) {
      mismarked += sample.correction == (sample.driver == DrivenBy::teacher) ? 0 : 1;
      ++samples[sample.correction ? 1 : 0];
      const Vec2 move = point(schema().actuator("move"), sample.action);
      if (within(move, point(schema().sensor("ball"), sample.situation), 0.01))
        ++chases[sample.correction ? 1 : 0];
    }
  }
  CHECK(mismarked == 0);
  CHECK(samples[0] == Approx(1200).epsilon(0.1));
  CHECK(samples[1] == Approx(1200).epsilon(0.1));
  CHECK(chases[0] == samples[0]);
  CHECK(chases[1] < samples[1] / 3);
}

TEST_CASE("soccer: a bad lesson is refused") {
  CHECK_THROWS_AS(record({"nobody", 1, 1}), Refusal);
  CHECK_THROWS_AS(record({"buckland", 0, 1}), Refusal);
  CHECK_THROWS_AS(record({"buckland", 1e9, 1}), Refusal);
}
