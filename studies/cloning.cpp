#include "studies/cloning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "learner/inspect.hpp"
#include "sdk/performer.hpp"

namespace understudy {
namespace {

/// A policy that seldom asks for help does not keep its teacher waiting for ever.
constexpr double most_play_per_minute_taught = 20;

Recording named(Recording recording, const std::string& name) {
  for (Episode& episode : recording.episodes) episode.recording = name;
  return recording;
}

}  // namespace

Labels labels_of(const Game& game, const Lesson& lesson) {
  return {
      {"game", std::string(game.name())}, {"teacher", lesson.teacher}, {"seed", std::to_string(lesson.seed)}};
}

Recording record_lesson(const Game& game, const Lesson& lesson, const Progress& progress) {
  MemorySink sink(game.schema(), labels_of(game, lesson));
  game.record(lesson, sink, progress);
  return named(std::move(sink.recording), lesson.teacher + "-" + std::to_string(lesson.seed));
}

Side side_of(const TeamGame& game, const Policy& policy, std::string name) {
  const auto teacher = policy.labels().find("teacher");
  return {std::move(name), std::make_unique<Performer>(policy),
          teacher == policy.labels().end() ? Seat::field_players : game.seat_of(teacher->second)};
}

Recording record_own_play(const TeamGame& game, const Policy& policy, const Lesson& lesson) {
  MemorySink sink(game.schema(), labels_of(game, lesson));
  const Performer performer(policy);
  game.coach(lesson, {performer, [](const Coaching::Moment&) { return Coaching::Call::play_on; }}, sink, {});
  return named(std::move(sink.recording), "own-play");
}

Recording record_take_overs(const TeamGame& game, const Policy& policy, const Lesson& lesson,
                            const TakeOvers& options) {
  double until = 0;
  double driven = 0;
  const auto call = [&](const Coaching::Moment& moment) {
    if (moment.time < until) return Coaching::Call::take_over;
    const double left = lesson.minutes * 60 - driven;
    if (left <= 0) return Coaching::Call::end_lesson;
    if (moment.decision.quality >= options.ask_below) return Coaching::Call::play_on;
    driven += std::min(options.seconds, left);
    until = moment.time + std::min(options.seconds, left);
    return Coaching::Call::take_over;
  };
  MemorySink sink(game.schema(), labels_of(game, lesson));
  const Performer performer(policy);
  game.coach({lesson.teacher, lesson.minutes * most_play_per_minute_taught, lesson.seed}, {performer, call},
             sink, {});

  for (const Episode& episode : std::exchange(sink.recording.episodes, {})) {
    const std::vector<Sample>& samples = episode.samples;
    for (std::size_t from = 0, to = 0; from < samples.size(); from = to) {
      while (to < samples.size() && samples[to].driver == samples[from].driver) ++to;
      if (samples[from].driver == DrivenBy::teacher)
        sink.recording.episodes.push_back(part_of(episode, from, to));
    }
  }
  return named(std::move(sink.recording), "take-overs-" + std::to_string(lesson.seed));
}

QualityReport judge_quality(const Policy& policy, const Recording& held_out) {
  Performer performer(policy);
  Situation situation(policy.schema());
  QualityReport sums;
  std::array<double, 10> surplus{};
  double count = 0;
  for (const Episode& episode : held_out.episodes) {
    performer.reset(static_cast<std::uint64_t>(count));
    for (const Sample& sample : episode.samples) {
      situation.assign(sample.situation);
      const Decision& decision = performer.decide(situation);
      if (sample.driver != DrivenBy::teacher) continue;
      const double agreed = same_action(policy, decision.action.values(), sample.action) ? 1 : 0;
      sums.agreement += agreed;
      sums.mean_quality += decision.quality;
      sums.brier += (decision.quality - agreed) * (decision.quality - agreed);
      surplus[std::min<std::size_t>(9, static_cast<std::size_t>(decision.quality * 10))] +=
          decision.quality - agreed;
      ++count;
    }
  }
  if (count == 0) return {};
  for (const double bin : surplus) sums.calibration_error += std::abs(bin);
  const double agreement = sums.agreement / count;
  return {agreement, sums.mean_quality / count, sums.calibration_error / count, sums.brier / count,
          agreement * (1 - agreement)};
}

double area_under_roc(const std::vector<double>& higher, std::vector<double> lower) {
  std::ranges::sort(lower);
  double wins = 0;
  for (const double value : higher) {
    const auto tied = std::ranges::equal_range(lower, value);
    wins += static_cast<double>(tied.begin() - lower.begin()) + static_cast<double>(tied.size()) / 2;
  }
  return wins / static_cast<double>(higher.size() * lower.size());
}

}  // namespace understudy
