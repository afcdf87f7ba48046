// What the runtime costs a game, in the calling thread's processor time. bench/budget.py runs it, and reads
// its JSON.
#include <algorithm>
#include <ctime>
#include <deque>
#include <iostream>
#include <thread>

#include <malloc.h>
#include <nlohmann/json.hpp>

#include "bench/budget_peer.hpp"
#include "bench/budget_stopwatch.hpp"
#include "common/refusal.hpp"
#include "learner/fit.hpp"
#include "recorder/journal.hpp"
#include "sdk/batch.hpp"

using namespace understudy;
using Json = nlohmann::json;

namespace {

constexpr std::size_t players = 4;

/// One player's sample.
struct Turn {
  std::size_t player = 0;
  bool starts_episode = false;
  double time = 0;
  Situation situation;
  Action action;
};

/// The samples in the order of play. Team-mates' episodes follow one another in a recording.
std::vector<Turn> turns_of(const Recording& recording, double most_seconds) {
  std::vector<Turn> turns;
  double clock = 0;
  for (std::size_t first = 0; first + players <= recording.episodes.size() && clock < most_seconds;
       first += players) {
    const auto earlier = std::ssize(turns);
    for (std::size_t player = 0; player < players; ++player) {
      const std::vector<Sample>& samples = recording.episodes[first + player].samples;
      for (const Sample& sample : samples) {
        Turn& turn =
            turns.emplace_back(player, &sample == samples.data(), clock + sample.time - samples[0].time,
                               Situation(recording.schema), Action(recording.schema));
        turn.situation.assign(sample.situation);
        turn.action.assign(sample.action);
      }
    }
    std::ranges::stable_sort(turns.begin() + earlier, turns.end(), {}, &Turn::time);
    clock = turns.back().time;
  }
  return turns;
}

/// A game has just written the situation, so it is in the cache.
const Situation& sensed(const Turn& turn, Situation& situation) {
  situation.assign(turn.situation.values());
  return situation;
}

std::deque<Agent> agents_of(const Policy& policy, std::size_t count, const Agent::Options& options = {}) {
  std::deque<Agent> agents;
  while (agents.size() < count) agents.emplace_back(policy, options);
  return agents;
}

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A policy, with the matches that it has played since it learned.
struct Clone {
  std::string name;
  Policy policy;
  std::vector<Turn> turns;
  Json sizes;
};

Clone load_clone(const std::filesystem::path& stem) {
  const double heap_before = heap_bytes();
  const std::clock_t began = std::clock();
  const Policy policy = must(Policy::load(stem.string() + ".policy"));
  Json sizes{{"load_seconds", static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC},
             {"memory", heap_bytes() - heap_before},
             {"disk", std::filesystem::file_size(stem.string() + ".policy")}};
  std::size_t floats = 0;
  for (const auto& episode : policy.fit()->episodes) {
    for (const Sample& sample : episode->samples) floats += sample.situation.size() + sample.action.size();
  }
  const std::string shipped = stem.string() + ".shipped.policy";
  must(must(policy.shipped()).save(shipped));
  const auto opened = std::chrono::steady_clock::now();
  const Policy model = must(Policy::load(shipped));
  sizes["shipped_seconds"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - opened).count();
  sizes["shipped"] = std::filesystem::file_size(shipped);
  sizes["samples"] = floats * sizeof(float);
  return {stem.filename(), policy, turns_of(must(read_journal(stem.string() + ".journal")).recording, 1e9),
          sizes};
}

/// Everything takes short turns, so that all meet the same load on the machine. No policy sees a situation
/// twice.
Json time_decisions(const std::vector<Clone>& clones, const std::filesystem::path& folder) {
  constexpr std::size_t spell = 2000;
  constexpr std::size_t cold_calls = 20;
  const auto network = load_network(folder / "network.onnx");
  const Schema& schema = clones[0].turns[0].situation.schema();
  const auto journal = must(Journal::open(folder / "recorded.journal", schema));
  std::deque<Recorder> recorders;
  while (recorders.size() < players) recorders.emplace_back(*journal);
  std::vector<std::deque<Agent>> teams;
  std::size_t count = clones[0].turns.size();
  for (const Clone& clone : clones) {
    teams.push_back(agents_of(clone.policy, players));
    count = std::min(count, clone.turns.size());
  }

  Stopwatch watch;
  Situation situation(schema);
  std::vector<std::uint8_t> rest_of_the_game(std::size_t{32} << 20);
  for (std::size_t first = 0; first + spell <= count; first += spell) {
    const auto take_turns = [&](const std::string& name, const Clone& clone, const auto& call) {
      for (std::size_t at = 0; at < spell; ++at) {
        const bool cold = at < cold_calls;
        if (cold) {
          for (std::uint8_t& byte : rest_of_the_game) ++byte;
        }
        const Turn& turn = clone.turns[first + at];
        sensed(turn, situation);
        watch.time(cold ? name + " cold" : name, [&] { call(turn); });
      }
    };
    take_turns("network", clones[0], [&](const Turn& /*turn*/) { network(situation.values()); });
    take_turns("record", clones[0],
               [&](const Turn& turn) { must(recorders[turn.player].tick(situation, turn.action)); });
    for (std::size_t index = 0; index < clones.size(); ++index) {
      take_turns(clones[index].name, clones[index],
                 [&](const Turn& turn) { must(teams[index][turn.player].act(situation).status); });
    }
  }
  return watch.summary();
}

/// Each agent is somewhere else in the matches.
Json time_batch(const Clone& clone) {
  std::deque<Agent> crowd = agents_of(clone.policy, 200);
  std::vector<Agent*> agents;
  agents.reserve(crowd.size());
  for (Agent& agent : crowd) agents.push_back(&agent);
  std::vector<Situation> situations(agents.size(), clone.turns[0].situation);
  const std::size_t share = clone.turns.size() / agents.size();
  Batch batch;
  Stopwatch watch;
  for (std::size_t step = 0; step < share; step += players) {
    for (std::size_t agent = 0; agent < agents.size(); ++agent)
      sensed(clone.turns[agent * share + step], situations[agent]);
    watch.time("batch", [&] { must(batch.act(agents, situations)); });
  }
  return watch.summary()["batch"];
}

/// Four players teach an empty policy and a journal, correcting for a tenth of the time, while four others
/// act on it. The game runs ten times too fast, so the samples that wait for a fit are ten times as many.
Json time_teaching(const Clone& clone, const std::filesystem::path& folder) {
  constexpr double seconds = 600;
  constexpr double haste = 10;
  const std::vector<Turn> turns = turns_of(clone.policy.teaching(), seconds);
  const Policy policy(clone.policy.schema());
  const auto network = load_network(folder / "network.onnx");
  const auto journal = must(Journal::open(folder / "taught.journal", policy.schema()));
  constexpr Pace every_tick{.tick_seconds = 0.1};
  std::deque<Agent> teachers = agents_of(policy, players, {.pace = every_tick, .journal = journal.get()});
  std::deque<Agent> rivals = agents_of(policy, players, {.pace = every_tick});
  Stopwatch watch;
  Situation situation(policy.schema());
  Random random(1);
  const auto began = std::chrono::steady_clock::now();
  for (const Turn& turn : turns) {
    if (turn.time > seconds) break;
    std::this_thread::sleep_until(began + std::chrono::duration<double>(turn.time / haste));
    Agent& teacher = teachers[turn.player];
    if (turn.starts_episode) watch.time("end_episode", [&] { must(teacher.end_episode()); });
    sensed(turn, situation);
    const auto act = [&] { watch.time("act", [&] { must(rivals[turn.player].act(situation).status); }); };
    // Whichever comes first after a sleep finds the processor cold, so they take turns.
    const bool act_first = random.chance(0.5);
    if (act_first) act();
    watch.time("ONNX Runtime", [&] { network(situation.values()); });
    if (!act_first) act();
    if (std::fmod(turn.time, 20) < 18) {
      watch.time("watch", [&] { must(teacher.watch(situation, turn.action)); });
    } else {
      watch.time("correct", [&] { must(teacher.correct(situation, turn.action)); });
    }
  }
  return watch.summary();
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 4) throw Refusal("usage: bench_budget FOLDER USUAL_CLONE OTHER_CLONE...");
  const std::filesystem::path folder = arguments[1];
  std::vector<Clone> clones;
  Json result;
  for (const char* name : std::span(arguments, count).subspan(2))
    result["sizes"][name] = clones.emplace_back(load_clone(folder / name)).sizes;
  result["calls"] = time_decisions(clones, folder);
  result["batch"] = time_batch(clones[0]);
  result["teaching"] = time_teaching(clones[0], folder);
  std::cout << result << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
