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

/// What the teacher did about the first sample, if the episode lasts long enough to show it.
std::optional<Values> late_answer(const Schema& schema, const PolicySummary& summary,
                                  std::span<const Sample> samples) {
  Values action;
  for (std::size_t index = 0; index < summary.parts.size(); ++index) {
    const std::size_t delay = summary.parts[index].reaction_delay;
    if (delay >= samples.size()) return std::nullopt;
    const ValueView value = schema.actuators()[index].in(samples[delay].action);
    action.insert(action.end(), value.begin(), value.end());
  }
  return action;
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
  double now = 0;
  double until = 0;
  double driven = 0;
  const auto call = [&](const Coaching::Moment& moment) {
    // He drives on to the next decision, even if that is after his time is up.
    if (now < until) driven += moment.time - now;
    now = moment.time;
    if (driven >= lesson.minutes * 60) return Coaching::Call::end_lesson;
    if (now >= until && moment.decision.quality < options.ask_below) until = now + options.seconds;
    return now < until ? Coaching::Call::take_over : Coaching::Call::play_on;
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

QualityReport judge_quality(const Policy& policy, const Recording& held_out, Answer answer) {
  const PolicySummary summary = summarise(policy);
  Performer performer(policy);
  Situation situation(policy.schema());
  QualityReport sums;
  std::array<double, 10> surplus{};
  double count = 0;
  for (const Episode& episode : held_out.episodes) {
    performer.reset(static_cast<std::uint64_t>(count));
    for (std::span rest = episode.samples; !rest.empty(); rest = rest.subspan(1)) {
      situation.assign(rest[0].situation);
      const Decision& decision = performer.decide(situation);
      const std::optional<Values> answered =
          answer == Answer::at_once ? rest[0].action : late_answer(policy.schema(), summary, rest);
      if (rest[0].driver != DrivenBy::teacher || !answered) continue;
      const double agreed = same_action(policy, decision.action.values(), *answered) ? 1 : 0;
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
