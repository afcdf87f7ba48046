// Makes what bench/budget.cpp measures: a policy of so many soccer samples, and a journal of its own fresh
// play. Prints the processor seconds that learning took.
#include <ctime>
#include <iostream>

#include "common/refusal.hpp"
#include "recorder/journal.hpp"
#include "studies/cloning.hpp"

using namespace understudy;

namespace {

Recording lesson_of(const TeamGame& game, std::size_t samples) {
  constexpr double fewest_samples_a_minute = 2400;
  Recording recording =
      record_lesson(game, {"buckland", static_cast<double>(samples) / fewest_samples_a_minute, 1});
  std::size_t kept = 0;
  for (Episode& episode : recording.episodes) {
    episode.samples.resize(std::min(episode.samples.size(), samples - kept));
    kept += episode.samples.size();
  }
  if (kept < samples) throw Refusal("the lesson gave too few samples");
  return recording;
}

void make(std::size_t samples, const std::string& stem) {
  const TeamGame& game = team_game_named("soccer");
  Recording recording = lesson_of(game, samples);
  const std::clock_t began = std::clock();
  const Policy policy = must(Policy::learn(std::move(recording), {}, {.threads = 1}));
  std::cout << static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC << '\n';
  must(policy.save(stem + ".policy"));
  const auto journal = must(Journal::open(stem + ".journal", policy.schema()));
  for (Episode& episode : record_own_play(game, policy, {"buckland", 30, 2}).episodes)
    must(journal->add_episode(std::move(episode)));
  must(journal->sync());
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw Refusal("usage: bench_budget_inputs SAMPLES STEM");
  make(std::stoul(arguments[1]), arguments[2]);
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
