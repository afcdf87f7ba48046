// Makes one clone and measures it, printing one line of JSON. bench/run.py calls it for each row of its
// tables.
#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "learner/fit.hpp"
#include "sdk/performer.hpp"
#include "studies/baselines.hpp"
#include "studies/cloning.hpp"
#include "studies/style.hpp"

using namespace understudy;
using Json = nlohmann::json;

namespace {

Effort one_thread() {
  return {.threads = 1};
}

/// Adds take-overs in rounds, learning after each as a live agent would.
void add_take_overs(const TeamGame& game, Recording& recording, const Lesson& lesson, double minutes) {
  constexpr int rounds = 2;
  for (int round = 1; round <= rounds; ++round) {
    const Policy so_far = must(Policy::learn(recording, {}, one_thread()));
    must(merge(
        recording,
        record_take_overs(game, so_far, {lesson.teacher, minutes / rounds, lesson.seed + 1000ULL * round})));
  }
}

void shuffle_actions(Recording& recording) {
  std::array<std::vector<Values*>, 2> by_chance_to_kick;
  for (Episode& episode : recording.episodes) {
    for (Sample& sample : episode.samples) {
      by_chance_to_kick[recording.schema.available(*recording.schema.actuator("pass"), sample.situation) ? 1
                                                                                                         : 0]
          .push_back(&sample.action);
    }
  }
  Random random(1);
  for (const std::vector<Values*>& actions : by_chance_to_kick) {
    for (std::size_t left = actions.size(); left > 1; --left)
      actions[left - 1]->swap(*actions[random.below(left)]);
  }
}

/// Whether the player stands in the withheld part. Each is symmetric, so that the mirror cannot fill it in.
bool stands_in(const Schema& schema, const Sample& sample, const std::string& part) {
  const ValueView at = schema.sensor("position")->in(sample.situation);
  if (part == "attacking third") return at[0] > 6.875F;
  if (part == "middle third") return std::abs(at[0]) < 6.875F;
  if (part == "defending third") return at[0] < -6.875F;
  if (part == "wings") return std::abs(at[1]) > 5.625F;
  if (part == "attacking corners") return at[0] > 6.875F && std::abs(at[1]) > 3.75F;
  throw Refusal("there is no part of the pitch called " + part);
}

double novelty_auroc(const Policy& policy, const Recording& fresh, const std::string& part) {
  std::array<std::vector<double>, 2> qualities;
  Performer performer(policy);
  Situation situation(policy.schema());
  for (const Episode& episode : fresh.episodes) {
    for (const Sample& sample : episode.samples) {
      situation.assign(sample.situation);
      qualities[stands_in(fresh.schema, sample, part) ? 1 : 0].push_back(performer.decide(situation).quality);
    }
  }
  return area_under_roc(qualities[0], qualities[1]);
}

/// For a peer to learn from: a row of floats for each example, with its features and then its action.
Json write_examples(const Policy& policy, const std::string& path) {
  const Policy::Reading now = policy.read();
  learner::Examples examples(now.fit.perception, now.fit.episodes, policy.options());
  examples.perceive(1);
  std::ofstream file(path, std::ios::binary);
  for (std::size_t row = 0; row < examples.size(); ++row) {
    for (const ValueView part : {examples.features()[row], examples[row].action}) {
      file.write(reinterpret_cast<const char*>(part.data()), static_cast<std::streamsize>(part.size_bytes()));
    }
  }
  return {{"example_count", examples.size()}, {"feature_count", now.fit.perception.size()}};
}

Json play(const TeamGame& game, const Policy& policy, const Lesson& lesson, const Json& request) {
  const MatchOptions options{.matches = request["matches"], .seed = lesson.seed, .threads = 1};
  Side side = side_of(game, policy);
  side.driver = under_schema(game.schema(), std::move(side.driver));
  const Series series = play_matches(game, side, {lesson.teacher}, options);
  const Performance& clone = series.total[0];
  Json result{{"goal_share", series.goal_share},
              {"goals", {clone.statistics.goals, series.total[1].statistics.goals}},
              {"passes", clone.statistics["passes"]},
              {"shots", clone.statistics["shots"]},
              {"match_quality", *clone.quality.if_any()},
              {"decision_microseconds", 1e6 * clone.cpu_seconds / clone.quality.count}};
  if (request.value("style", false)) {
    const auto classifier =
        StyleClassifier::of_teachers(game, {"buckland", "short-passing", "long-ball", "dribbling"},
                                     {.matches = 4, .seed = 777, .threads = 1});
    const auto named = [&](const MatchResult& match) {
      return classifier.classify(match[0].statistics) == lesson.teacher;
    };
    result["style_named"] = static_cast<double>(std::ranges::count_if(series.matches, named)) /
                            static_cast<double>(options.matches);
  }
  return result;
}

Json measure(const Json& request) {
  const TeamGame& game = team_game_named("soccer");
  const Lesson lesson{request["teacher"], request["minutes"], request["seed"]};
  Recording recording = record_lesson(game, lesson);
  if (request.contains("take_overs")) add_take_overs(game, recording, lesson, request["take_overs"]);
  if (request.value("shuffled", false)) shuffle_actions(recording);
  for (Episode& episode : recording.episodes) {
    for (Sample& sample : episode.samples) {
      if (request.contains("withheld") && stands_in(recording.schema, sample, request["withheld"]))
        sample.weight = 0;
    }
  }

  LearnOptions options{.seed = lesson.seed};
  if (request.value("without", "nothing") != "nothing") switch_off(request["without"], options);
  const std::clock_t began = std::clock();
  const Policy policy = learn_ablated(std::move(recording), options);
  Json result = request;
  result["learn_seconds"] = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;

  const Recording fresh = record_lesson(game, {lesson.teacher, 5, lesson.seed + 500});
  const Agreement quality = judge_quality(policy, fresh);
  result.update({{"agreement", quality.agreed.value()},
                 {"calibration_error", quality.calibration_error()},
                 {"brier", quality.brier.value()},
                 {"constant_brier", quality.constant_brier()}});
  if (request.contains("examples")) result.update(write_examples(policy, request["examples"]));
  if (request.contains("withheld")) result["auroc"] = novelty_auroc(policy, fresh, request["withheld"]);
  if (request.contains("matches")) result.update(play(game, policy, lesson, request));
  return result;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    std::cout << measure(Json::parse(argc > 1 ? argv[1] : "")).dump() << '\n';
  } catch (const std::exception& failure) {
    std::cerr << "bench_clone: " << failure.what() << '\n';
    return 1;
  }
}
