#include "studies/cloning.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/editing.hpp"
#include "engine/agent_driver.hpp"
#include "learner/inspect.hpp"
#include "sdk/performer.hpp"

namespace understudy {
namespace {

/// A policy that seldom asks for help does not keep its teacher waiting for ever.
constexpr double most_play_per_minute_taught = 20;
constexpr float ask_below = 0.25F;
/// Many brief ones teach more than a few long ones, in which the teacher soon leaves the clone's troubles
/// behind.
constexpr double take_over_seconds = 0.4;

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

void switch_off(const std::string& part, LearnOptions& options) {
  const std::map<std::string, bool*> parts{{"tree", &options.tree},
                                           {"metric", &options.metric},
                                           {"anchors", &options.anchors},
                                           {"mirror", &options.mirror},
                                           {"graph", &options.graph}};
  const auto found = parts.find(lower_case(part));
  if (found == parts.end())
    throw Refusal("the learner has no part " + in_quotes(part) +
                  "; choose from tree, metric, anchors, mirror, graph");
  *found->second = false;
}

Side side_of(const TeamGame& game, const Policy& policy, std::string name) {
  return {std::move(name), agent_driver(game, policy), game.seat_of(label_in(policy.labels(), "teacher"))};
}

Side side_named(const TeamGame& game, const std::string& name) {
  std::error_code unreadable;
  const bool scripted = std::ranges::count(game.teachers(), name) > 0 || lower_case(name).ends_with(".toml");
  const bool file = std::filesystem::path(name).has_extension() || std::filesystem::exists(name, unreadable);
  return file && !scripted ? side_of(game, must(Policy::load(name)), name) : Side{name};
}

Recording record_own_play(const TeamGame& game, const Policy& policy, const Lesson& lesson) {
  MemorySink sink(game.schema(), labels_of(game, lesson));
  const Cloned<Driver> driver = agent_driver(game, policy);
  game.coach(lesson, {*driver, [](const Coaching::Moment&) { return Coaching::Call::play_on; }}, sink, {});
  return named(std::move(sink.recording), "own-play");
}

void Shadowing::add(PlayerId player, double time, const Situation& situation, const Action& taught) {
  const auto [found, first] = episodes_.try_emplace(player);
  const double gap = first ? -1 : time - recording.episodes[found->second].samples.back().time;
  if (gap < 0 || gap > 1.5 * step_) {
    found->second = recording.episodes.size();
    recording.episodes.push_back({.id = std::to_string(found->second), .ending = Ending::truncated});
  }
  recording.episodes[found->second].samples.push_back({time, situation.values(), taught.values()});
}

Recording record_shadowing(const TeamGame& game, const Policy& policy, const Lesson& lesson) {
  Shadowing shadowing(game);
  const auto call = [&](const Coaching::Moment& moment) {
    shadowing.add(moment.player, moment.time, moment.situation, moment.taught);
    return Coaching::Call::play_on;
  };
  MemorySink own_play(game.schema());
  const Cloned<Driver> driver = agent_driver(game, policy);
  game.coach(lesson, {*driver, call}, own_play, {});
  return std::move(shadowing.recording);
}

Recording record_take_overs(const TeamGame& game, const Policy& policy, const Lesson& lesson) {
  double now = 0;
  double until = 0;
  double driven = 0;
  const auto call = [&](const Coaching::Moment& moment) {
    // He drives on to the next decision, even if that is after his time is up.
    if (now < until) driven += moment.time - now;
    now = moment.time;
    if (driven >= lesson.minutes * 60) return Coaching::Call::end_lesson;
    if (now >= until && moment.decision.quality < ask_below) until = now + take_over_seconds;
    return now < until ? Coaching::Call::take_over : Coaching::Call::play_on;
  };
  MemorySink sink(game.schema(), labels_of(game, lesson));
  const Cloned<Driver> driver = agent_driver(game, policy);
  game.coach({lesson.teacher, lesson.minutes * most_play_per_minute_taught, lesson.seed}, {*driver, call},
             sink, {});
  return named(teachers_part(sink.recording), "take-overs-" + std::to_string(lesson.seed));
}

Agreement judge_quality(const Policy& policy, const Recording& held_out) {
  const PolicySummary summary = summarise(policy);
  Values tolerances(summary.parts.size());
  std::ranges::transform(summary.parts, tolerances.begin(), &PolicySummary::Part::tolerance);
  Performer performer(policy);
  Agreement all;
  for (const Episode& episode : held_out.episodes) {
    all += agreement_with(episode, performer, tolerances, static_cast<std::uint64_t>(all.agreed.count));
  }
  return all;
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
