// Plays one contender against a scripted team or a policy, printing one line of JSON. bench/tuning.py calls
// it for each cell of its tables.
#include <chrono>
#include <iostream>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "neural/baselines.hpp"
#include "sdk/performer.hpp"
#include "studies/cloning.hpp"
#include "studies/sparring.hpp"
#include "studies/style.hpp"

using namespace understudy;
using Json = nlohmann::json;

namespace {

Cloned<Driver> from_scratch(const TeamGame& game, const Json& request) {
  const Recording recording = read_recording(request["recording"].get<std::string>());
  const std::string teacher = recording.labels.at("teacher");
  TuneOptions options{.minutes = request["minutes"]};
  options.goals = request["goals"].get<Goals>();
  return must(train_from_scratch(recording, sparring(game, Seat::field_players, {Side{teacher}}), options))
      .driver;
}

Side side_for(const TeamGame& game, const Json& request) {
  if (request.contains("scratch")) return {"scratch", from_scratch(game, request)};
  Side side = side_named(game, request["side"]);
  const Json difficulty = request.value("difficulty", Json(0));
  side.adaptive = difficulty == "adaptive";
  if (side.driver && !side.adaptive) must(side.driver->set_difficulty(difficulty));
  return side;
}

Json play(const TeamGame& game, const Json& request) {
  const Side side = side_for(game, request);
  const Series series =
      play_matches(game, side, side_for(game, request["against"]), {request["matches"], request["seed"]});
  const auto mean = [&](const auto& figure) {
    double sum = 0;
    for (const MatchResult& match : series.matches) sum += figure(match[0].statistics, match[1].statistics);
    return sum / static_cast<double>(series.matches.size());
  };
  Json result{
      {"goal_share", series.goal_share},
      {"interval", series.interval},
      {"lead", mean([](const Statistics& own, const Statistics& other) { return own.goals - other.goals; })},
      {"gap", mean([](const Statistics& own, const Statistics& other) {
         return std::abs(own.goals - other.goals);
       })}};
  for (const Measure& measure : series.total[0].statistics.measures) result[measure.name] = measure.value();
  if (request.contains("teacher")) {
    const auto classifier = StyleClassifier::of_teachers(
        game, {"buckland", "short-passing", "long-ball", "dribbling"}, {.matches = 4, .seed = 777});
    result["style_named"] = mean([&](const Statistics& own, const Statistics& /*other*/) {
      return classifier.classify(own) == request["teacher"].get<std::string>() ? 1 : 0;
    });
  }
  return result;
}

/// The same situations go to the policy at difficulties 0, 1 and -1, in short turns, so that all meet the
/// same load.
Json time_decisions(const TeamGame& game, const Json& request) {
  const Policy policy = must(Policy::load(request["time"].get<std::string>()));
  const Recording met = record_own_play(game, policy, {policy.labels().at("teacher"), 10, request["seed"]});
  std::map<int, std::vector<double>> times;
  Situation situation(policy.schema());
  Performer performer(policy);
  for (std::size_t turn = 0; turn < 3 * met.episodes.size(); ++turn) {
    // Each pass gives an episode another difficulty, so that no call finds its situation in the cache.
    const int difficulty =
        static_cast<int>((turn % met.episodes.size() + turn / met.episodes.size()) % 3) - 1;
    must(performer.set_difficulty(static_cast<float>(difficulty)));
    for (const Sample& sample : met.episodes[turn % met.episodes.size()].samples) {
      situation.assign(sample.situation);
      const auto began = std::chrono::steady_clock::now();
      performer.decide(situation);
      times[difficulty].push_back(
          std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
    }
  }
  Json result;
  for (auto& [difficulty, all] : times) {
    std::ranges::sort(all);
    result[std::to_string(difficulty)] = {all[all.size() / 2], all[all.size() * 99 / 100]};
  }
  return result;
}

}  // namespace

int main(int count, char** arguments) try {
  const Json request = Json::parse(count > 1 ? arguments[1] : "");
  std::cout << (request.contains("time") ? time_decisions : play)(team_game_named("soccer"), request) << '\n';
} catch (const std::exception& failure) {
  std::cerr << "bench_dial: " << failure.what() << '\n';
  return 1;
}
