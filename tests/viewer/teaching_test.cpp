#include <algorithm>
#include <thread>

#include <catch2/catch_test_macros.hpp>

#include "common/refusal.hpp"
#include "engine/game.hpp"
#include "playbook/teaching/backup.hpp"
#include "sdk/performer.hpp"
#include "tests/viewer/screen.hpp"

using namespace understudy;
using test::Screen;

namespace {

std::filesystem::path backups(const Screen& screen) {
  return screen.folder / "state/understudy/unsaved teaching";
}

/// What has reached the disk, also while the viewer runs.
std::size_t backed_up(const Screen& screen) {
  std::size_t samples = 0;
  std::error_code none_yet;
  for (const auto& folder : std::filesystem::directory_iterator(backups(screen), none_yet)) {
    try {
      for (const auto& episode : Backup::read(folder).taught) samples += episode->samples.size();
    } catch (const Refusal&) {
      return 0;  // It is still being made.
    }
  }
  return samples;
}

/// It goes by the samples and not the clock, so that a slow machine teaches as much. The title is read at
/// once, because a correction turns into plain teaching, and idling into a pause.
void hold_until_taught(const Screen& screen, const std::string& what, std::size_t samples,
                       const std::string& title = "you are") {
  const std::size_t wanted = backed_up(screen) + samples;
  const std::string kind = what == "1" ? "mouse" : "key";
  screen.send(kind + "down " + what);
  screen.await_title(title);
  screen.await("the teaching", [&] { return backed_up(screen) >= wanted; });
  screen.send(kind + "up " + what);
}

Policy save(const Screen& screen, const std::string& name) {
  screen.press("ctrl+s");
  screen.choose_file(name);
  screen.await_title(name + ".policy (paused)");
  return must(Policy::load(screen.folder / (name + ".policy")));
}

/// To the right is positive.
float headway(const Schema& schema, ValueView situation, ValueView action) {
  return schema.actuator("move")->in(action)[0] - schema.sensor("position")->in(situation)[0];
}

std::vector<Sample> samples_where(const Policy& policy, const auto& wanted) {
  std::vector<Sample> samples;
  for (const Episode& episode : policy.teaching().episodes)
    std::ranges::copy_if(episode.samples, std::back_inserter(samples), wanted);
  return samples;
}

/// The share of these situations in which the policy runs that way.
double share_running(const Policy& policy, const std::vector<Sample>& samples, float way) {
  Performer performer(policy);
  Situation situation(policy.schema());
  const auto runs = [&](const Sample& sample) {
    situation.assign(sample.situation);
    performer.reset(1);
    return way * headway(policy.schema(), sample.situation, performer.decide(situation).action.values()) > 0;
  };
  return static_cast<double>(std::ranges::count_if(samples, runs)) / static_cast<double>(samples.size());
}

}  // namespace

TEST_CASE("a person teaches, hands over, corrects, saves, and recovers after a crash") {
  Screen screen;
  screen.start();
  screen.press("2");
  screen.await_title("new soccer (paused)");
  hold_until_taught(screen, "Right", 25, "new soccer* (you are teaching)");

  screen.press("h");
  screen.await_title("the understudy is driving");
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  const std::size_t shown = backed_up(screen);
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  CHECK(backed_up(screen) == shown);

  screen.send("mousemove 30 400");
  hold_until_taught(screen, "1", 15, "you are correcting");
  const Policy saved = save(screen, "lesson");
  CHECK(backed_up(screen) == 0);
  const auto went = [&](float way, bool correction) {
    return samples_where(saved, [&](const Sample& sample) {
      return sample.correction == correction &&
             way * headway(saved.schema(), sample.situation, sample.action) > 0;
    });
  };
  REQUIRE(went(1, false).size() >= 20);
  REQUIRE(went(-1, true).size() >= 10);
  CHECK(went(-1, false).empty());
  CHECK(share_running(saved, went(1, false), 1) > 0.6);
  CHECK(share_running(saved, went(-1, true), -1) > 0.6);

  const std::string file = test::contents(screen.folder / "lesson.policy");
  hold_until_taught(screen, "Up", 15);
  const std::size_t unsaved = backed_up(screen);
  screen.kill();
  CHECK(test::contents(screen.folder / "lesson.policy") == file);

  screen.start();
  screen.await_title("work to recover");
  screen.press("Return");
  screen.await_title("lesson*");
  CHECK(save(screen, "recovered").sample_count() >= saved.sample_count() + unsaved);
  screen.press("ctrl+q");
  CHECK(screen.wait_for_exit() == 0);
  CHECK(std::filesystem::is_empty(backups(screen)));
}

TEST_CASE("closing with unsaved teaching asks, and a bad file loses nothing") {
  Screen screen;
  screen.folder.write("bad.policy", "not a policy");
  screen.start();
  screen.press("1");
  screen.await_title("new football");
  hold_until_taught(screen, "Right", 5);

  screen.press("ctrl+o");
  screen.choose_file("bad.policy");
  screen.await_title("new football* (a problem)");
  screen.press("Escape");

  screen.press("ctrl+q");
  screen.await_title("(closing)");
  screen.press("Escape");
  screen.await_title("new football* (paused)");
  const std::size_t taught = backed_up(screen);

  screen.press("ctrl+q");
  screen.await_title("(closing)");
  screen.press("Return");
  screen.choose_file("kept");
  CHECK(screen.wait_for_exit() == 0);
  CHECK(must(Policy::load(screen.folder / "kept.policy")).sample_count() >= taught);
  CHECK(test::contents(screen.folder / "bad.policy") == "not a policy");
}

TEST_CASE("tuning starts from the keyboard, and a stopped run is kept") {
  Screen screen;
  REQUIRE(screen
              .run("understudy record --game soccer --teacher dribbling --minutes 1 -o a.h5 && understudy "
                   "learn a.h5 -o a.policy")
              .status == 0);
  screen.start("a.policy");
  screen.await_title("a.policy (the understudy is driving)");
  screen.press("F4");
  screen.press("t");
  screen.await_title("a.policy (tuning)");
  const std::filesystem::path kept = screen.folder / "state/understudy/unfinished tuning";
  screen.await("a checkpoint", [&] { return !std::filesystem::is_empty(kept); });
  screen.press("t");
  screen.await_title("a.policy (the understudy is driving)");
  CHECK_FALSE(std::filesystem::is_empty(kept));
}
