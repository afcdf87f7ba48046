// What live teaching costs a game after an hour, and what a crowd of agents and threads does. bench/budget.py
// runs it, and reads its JSON.
#include <ctime>
#include <fstream>
#include <iostream>
#include <latch>

#include <malloc.h>

#include "bench/budget_stopwatch.hpp"
#include "common/refusal.hpp"
#include "learner/fit.hpp"
#include "sdk/agent.hpp"
#include "studies/cloning.hpp"

using namespace understudy;
using Json = nlohmann::json;
using Clock = std::chrono::steady_clock;

namespace {

constexpr double hertz = 60;
constexpr std::size_t ticks_a_minute = 3600;

double process_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// A number from /proc/self/status.
double status_of(const std::string& name) {
  std::ifstream status("/proc/self/status");
  double value = 0;
  for (std::string word; status >> word;) {
    if (word == name) status >> value;
  }
  return value;
}

/// Gives free memory back, and has the peak start again from here. Returns the megabytes in use.
double settle_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  return status_of("VmRSS:") / 1000;
}

/// Soccer's samples, one a tick, which a player teaches while a rival acts on what is learned.
class LiveGame {
 public:
  LiveGame(const Recording& lesson, const Policy& policy)
      : teacher(std::in_place, policy),
        rival(std::in_place, policy),
        lesson_(lesson),
        situation_(lesson.schema),
        action_(lesson.schema) {}

  /// He corrects for a tenth of the time.
  void tick(Stopwatch* watch = nullptr) {
    const auto call = [&](const char* name, const auto& work) {
      watch != nullptr ? watch->time(name, work) : work();
    };
    while (next_ == lesson_.episodes[episode_].samples.size()) {
      episode_ = (episode_ + 1) % lesson_.episodes.size();
      next_ = 0;
      call("end_episode", [&] { must(teacher->end_episode()); });
    }
    const Sample& sample = lesson_.episodes[episode_].samples[next_++];
    situation_.assign(sample.situation);
    action_.assign(sample.action);
    bytes += sizeof(float) * (sample.situation.size() + sample.action.size());
    if (watch != nullptr) {
      // Interrupts count as a thread's time, so this shows how much of the worst call is the machine's.
      call("20 microseconds of spinning", [] {
        const double until = thread_seconds() + 20e-6;
        while (thread_seconds() < until) {
        }
      });
      call("act", [&] { must(rival->act(situation_).status); });
    }
    if (ticks++ % 1200 < 1080) {
      call("watch", [&] { must(teacher->watch(situation_, action_)); });
    } else {
      call("correct", [&] { must(teacher->correct(situation_, action_)); });
    }
  }

  void play(std::size_t count, double haste, Stopwatch& watch, const auto& after_tick) {
    const auto began = Clock::now();
    for (std::size_t at = 0; at < count; ++at) {
      std::this_thread::sleep_until(began +
                                    std::chrono::duration<double>(static_cast<double>(at) / hertz / haste));
      tick(&watch);
      after_tick();
    }
  }

  std::optional<Agent> teacher, rival;
  std::size_t ticks = 0;
  std::size_t bytes = 0;

 private:
  const Recording& lesson_;
  Situation situation_;
  Action action_;
  std::size_t episode_ = 0;
  std::size_t next_ = 0;
};

/// With no waiting, and a refit after every five minutes of it. In the last five there is one each minute, as
/// in real time, so that as much memory is in use at the end.
void hurry_through(LiveGame& game, std::size_t ticks) {
  must(set_background({.share = 1, .host_runs_jobs = true}));
  while (game.ticks < ticks) {
    game.tick();
    const std::size_t left = ticks - game.ticks;
    if (left % ((left > 5 * ticks_a_minute ? 5 : 1) * ticks_a_minute) != 0) continue;
    while (!run_background_job()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  must(set_background({}));
}

/// The hour's last minutes are played in real time. Then the game runs ten times too fast, and ends in the
/// middle of a refit.
void time_the_hour(const Recording& lesson, double minutes, const std::filesystem::path& file, Json& result) {
  const double megabytes_before = settle_memory();
  std::optional<Policy> policy(std::in_place, lesson.schema);
  LiveGame game(lesson, *policy);
  const auto real_ticks = static_cast<std::size_t>(std::min(minutes, 60.0) * ticks_a_minute);
  hurry_through(game, 60 * ticks_a_minute - real_ticks);
  settle_memory();

  // The share is taken over whole refits, from the first that ends to the last.
  const auto learning_seconds = [] { return process_seconds() - thread_seconds(); };
  std::vector<std::pair<Clock::time_point, double>> swaps;
  std::size_t fresh = policy->fresh_count();
  Stopwatch watch;
  game.play(real_ticks, 1, watch, [&] {
    const std::size_t now = policy->fresh_count();
    if (now < std::exchange(fresh, now)) swaps.emplace_back(Clock::now(), learning_seconds());
  });
  if (swaps.size() < 2) throw Refusal("fewer than two refits ended; give it more minutes");
  const std::chrono::duration<double> passed = swaps.back().first - swaps.front().first;
  result["hour"] = {{"taught", game.ticks},
                    {"kept", policy->sample_count()},
                    {"fitted", policy->fit()->sample_count},
                    {"refits", swaps.size() - 1},
                    {"share", (swaps.back().second - swaps.front().second) / passed.count()},
                    {"megabytes", status_of("VmHWM:") / 1000 - megabytes_before},
                    {"float32", static_cast<double>(game.bytes) / 1e6}};
  result["real_time"] = watch.summary();
  must(policy->save(file, {true}));

  watch = {};
  game.play(12 * ticks_a_minute, 10, watch, [] {});
  for (const double idle = learning_seconds(); learning_seconds() < idle + 0.5;)
    game.play(60, 10, watch, [] {});
  watch.time("destroy an agent", [&] { game.teacher.reset(); });
  watch.time("destroy an agent", [&] { game.rival.reset(); });
  watch.time("destroy the policy", [&] { policy.reset(); });
  result["too_fast"] = watch.summary();
  stop_background();
}

double threads_of_a_crowd(const Recording& lesson) {
  const double before = status_of("Threads:");
  std::deque<LiveGame> games;
  while (games.size() < 1000) {
    LiveGame& game = games.emplace_back(lesson, Policy(lesson.schema));
    while (game.ticks < 25) game.tick();
  }
  return status_of("Threads:") - before;
}

double seconds_to_finish(const Recording& lesson, std::ptrdiff_t threads) {
  must(set_background({.paused = true}));
  const Policy policy(lesson.schema);
  LiveGame game(lesson, policy);
  while (game.ticks < 1000) game.tick();
  const double began = process_seconds();
  {
    std::latch ready(threads);
    std::vector<std::jthread> all;
    while (std::ssize(all) < threads) {
      all.emplace_back([&] {
        Agent agent(policy);
        ready.arrive_and_wait();
        must(agent.finish_learning());
      });
    }
  }
  return process_seconds() - began;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw Refusal("usage: bench_budget_guest MINUTES_IN_REAL_TIME POLICY_TO_WRITE");
  // Four players give 2,400 samples a minute.
  const Recording lesson = record_lesson(team_game_named("soccer"), {"buckland", 90, 1});
  Json result;
  time_the_hour(lesson, std::stod(arguments[1]), arguments[2], result);
  result["threads"] = static_cast<int>(threads_of_a_crowd(lesson));
  stop_background();
  result["finishing"] = seconds_to_finish(lesson, 12) / seconds_to_finish(lesson, 1);
  std::cout << result << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
