#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <glm/common.hpp>

#include "common/geometry.hpp"
#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/playback.hpp"
#include "playbook/teaching/clip.hpp"
#include "playbook/teaching/practice.hpp"
#include "tests/support/files.hpp"

using namespace understudy;
using Driving = Practice::Driving;

namespace {

struct Classroom {
  explicit Classroom(const Game& played = game_named("soccer"), const std::filesystem::path& backups = {})
      : game(played),
        notebook(Policy(game.schema(), {}, {{"teacher", std::string(person_teacher)}}), backups, "lesson"),
        practice(game, notebook, Practice::Setup::usual(game, notebook.policy())) {}

  void play(double seconds, const Input& input = {}) {
    for (long tick = std::lround(seconds / game.tick_seconds()); tick > 0; --tick) practice.tick(input);
  }
  void learn() {
    const Notebook::Draft draft = notebook.draft();
    notebook.adopt(draft, draft.teaching.learn());
  }
  void stay_on_one_player() {
    Practice::Setup setup = practice.setup();
    setup.player = practice.driven();
    practice.change(setup);
  }
  Recording teaching() const { return notebook.draft().teaching.recording(); }
  const Player& driven() const { return practice.world().players[practice.driven()]; }

  const Game& game;
  Notebook notebook;
  Practice practice;
};

constexpr Input up{.stick = {0, 1}};
constexpr Input down{.stick = {0, -1}};

std::size_t count_samples(const Recording& recording, const auto& wanted) {
  std::size_t count = 0;
  for (const Episode& episode : recording.episodes) count += std::ranges::count_if(episode.samples, wanted);
  return count;
}

}  // namespace

TEST_CASE("in every game the understudy carries on as the person played, and its own play teaches nothing") {
  for (const Game* game : games()) {
    // Not up and down, which are each other's mirror image.
    for (const Input& input : {Input{.stick = {1, 0}}, Input{.stick = {-1, 0}}}) {
      CAPTURE(game->name(), input.stick.x);
      Classroom room(*game);
      for (int attempt = 0; attempt < 8; ++attempt) {
        room.practice.restart();
        room.play(1.5, input);
      }
      room.learn();
      const std::size_t taught = room.notebook.policy().sample_count();
      room.practice.restart();
      room.stay_on_one_player();
      room.practice.hand_over();
      const double before = room.driven().position.x;
      room.play(1.5);
      CHECK((room.driven().position.x - before) * input.stick.x > 1);
      CHECK(room.notebook.policy().sample_count() == taught);
    }
  }
}

TEST_CASE("fresh input takes control back as a correction, but a key that was left down does not") {
  Classroom room;
  room.play(1, up);
  room.practice.hand_over();
  room.play(0.5, up);
  CHECK(room.practice.driving() == Driving::understudy);
  room.play(0.1);
  room.play(1, down);
  CHECK(room.practice.driving() == Driving::correcting);
  const std::size_t corrections =
      count_samples(room.teaching(), [](const Sample& sample) { return sample.correction; });
  CHECK((corrections >= 10 && corrections <= 13));
  room.play(5, down);
  CHECK(room.practice.driving() == Driving::person);
}

TEST_CASE("a stoppage does not use up the time for a correction") {
  Classroom room;
  room.play(1, up);
  room.practice.hand_over();
  const auto live = [&] { return room.game.controls().period(room.practice.world()).has_value(); };
  while (live()) room.practice.tick({});
  while (!live()) room.practice.tick(down);
  room.play(4.9, down);
  CHECK(room.practice.driving() == Driving::correcting);
}

TEST_CASE("a one-tick tap is taught once, whenever it falls") {
  for (int phase = 1; phase <= 6; ++phase) {
    Classroom room;
    room.play(phase / 60.0);
    room.practice.tick(up);
    room.play(0.4);
    CHECK(count_samples(room.teaching(),
                        [](const Sample& sample) { return !std::isnan(sample.action[0]); }) == 1);
  }
}

TEST_CASE("someone who runs at the ball in eight directions dribbles, passes and scores") {
  Classroom room;
  Practice::Setup setup = room.practice.setup();
  setup.opponent = "chasers";
  room.practice.change(setup);
  for (int tick = 0; tick < 120 * 60; ++tick) {
    const World& world = room.practice.world();
    const Vec2 to_ball = Vec2(world.ball.position) - room.driven().position;
    Input input{
        direction_of(glm::round(direction_of(glm::length(to_ball) < 0.8 ? Vec2(1, 0) : to_ball) * 1.3))};
    if (tick % 90 == 0 || world.ball.position.x > 8) input.button = world.ball.position.x > 8 ? 1 : 0;
    room.practice.tick(input);
  }
  for (const char* kick : {"dribble", "pass", "shoot"}) {
    CAPTURE(kick);
    const Actuator& actuator = *room.game.schema().actuator(kick);
    CHECK(count_samples(room.teaching(),
                        [&](const Sample& s) { return !std::isnan(actuator.in(s.action)[0]); }) > 0);
  }
  CHECK(std::ranges::any_of(room.practice.world().events,
                            [](const Event& event) { return event.name == "goal" && event.player < 5; }));
}

TEST_CASE("rewinding restores the world and takes back the teaching, in the backup too") {
  const test::Scratch home;
  Classroom room(game_named("soccer"), home.path());
  room.play(3, up);
  const World then = room.practice.world();
  const std::size_t taught = room.teaching().sample_count();
  room.play(5, down);
  room.learn();
  room.practice.rewind(5);
  CHECK(room.practice.world().tick == then.tick);
  CHECK(room.practice.world().ball.position == then.ball.position);
  CHECK(room.teaching().sample_count() == taught);
  CHECK(room.notebook.overdue());

  room.play(1, up);
  room.learn();
  const Recording expected = room.teaching();
  CHECK(room.notebook.policy().teaching() == expected);
  room.notebook = Notebook(room.notebook.policy());
  CHECK(Backup::read(Backup::abandoned(home.path()).at(0)).recording() == expected);
}

TEST_CASE("a fit that was begun before a rewind is not adopted") {
  Classroom room;
  room.play(6, up);
  const Notebook::Draft early = room.notebook.draft();
  room.practice.rewind(5);
  room.notebook.adopt(early, early.teaching.learn());
  CHECK(room.notebook.policy().sample_count() == room.teaching().sample_count());
  CHECK(room.notebook.stale());
}

TEST_CASE("a clip behind a decision can be forgotten, and brought back exactly") {
  const test::Scratch home;
  Classroom room(game_named("soccer"), home.path());
  room.play(6, up);
  room.learn();
  room.notebook.mark_saved("lesson");
  CHECK(std::filesystem::is_empty(home.path()));
  room.play(6, down);
  room.notebook.end_episode(Ending::truncated);
  const Recording whole = room.teaching();

  // The last moment is still fresh, and the first is in the saved policy.
  for (const Sample* sample :
       {&whole.episodes.back().samples.back(), &whole.episodes.front().samples.front()}) {
    Situation situation(whole.schema);
    situation.assign(sample->situation);
    const Moment moment = must(explain(room.notebook.policy(), situation)).parts[0].moments.at(0);
    const Clip clip = clip_around(moment, room.teaching()).value();
    const std::size_t before = room.teaching().sample_count();
    room.notebook.forget(clip.selection);
    CHECK(room.teaching().sample_count() == before - clip.samples.size());
    CHECK_FALSE(clip_around(moment, room.teaching()));
  }
  room.notebook.undo_forget();
  room.notebook.undo_forget();
  CHECK(room.teaching() == whole);

  room.notebook.forget({whole.episodes[0].recording, whole.episodes[0].id, 0.25, 0.55});
  const Recording expected = room.teaching();
  REQUIRE(expected.sample_count() < whole.sample_count());
  CHECK(Backup::abandoned(home.path()).empty());
  room.notebook = Notebook(room.notebook.policy());
  CHECK(Backup::read(Backup::abandoned(home.path()).at(0)).recording() == expected);
}

TEST_CASE("a drill restarts its situation, a little different each time") {
  for (const Game* game : games()) {
    CAPTURE(game->name());
    Classroom room(*game);
    room.play(1, up);
    const Drill drill{room.practice.world(), room.practice.driven(), 2};
    room.practice.start_drill(drill);
    std::vector<Vec2> starts;
    for (int attempt = 1; attempt <= 3; ++attempt) {
      CHECK(room.practice.getting_ready());
      CHECK(room.practice.world().tick == drill.start.tick);
      CHECK(glm::distance(room.driven().position, drill.start.players[drill.player].position) < 1);
      CHECK(std::ranges::count(starts, room.driven().position) == 0);
      starts.push_back(room.driven().position);
      while (room.practice.tries() == attempt) room.practice.tick(up);
    }
  }
}

TEST_CASE("each try of a drill has its own luck") {
  const Drill drill{game_named("football").reset(1)};
  Random random(1);
  const std::uint64_t first = drill.attempt(random).luck;
  CHECK(drill.attempt(random).luck != first);
}

TEST_CASE("time in which the person touched nothing can be dropped") {
  Classroom room;
  room.play(2, up);
  const std::size_t taught = room.teaching().sample_count();
  room.play(12);
  room.practice.drop_idle_time();
  CHECK(room.teaching().sample_count() >= taught);
  CHECK(room.teaching().sample_count() <= taught + 4);
}

TEST_CASE("a playback shows each time as playing straight through would, in any order") {
  for (const Game* game : games()) {
    Playback playback(*game, game->reset(3), 3);
    for (const double time : {2.5, 0.4, 0.5, 3.0, 0.0}) {
      World world = game->reset(3);
      while (world.time < time - 1e-6) step(*game, world);
      CHECK(playback.at(time).tick == world.tick);
      CHECK(playback.at(time).players.back().position == world.players.back().position);
    }
  }
}
