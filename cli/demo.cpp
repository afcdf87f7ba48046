#include <chrono>
#include <iostream>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/inputs.hpp"
#include "engine/agent_driver.hpp"
#include "studies/cloning.hpp"
#include "studies/ghost.hpp"
#include "studies/style.hpp"
#include "viewer/view.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::string game = default_game().info.name;
  Lesson lesson;
  bool no_window = false;
};

Policy teach(const Game& game, const Lesson& lesson) {
  Recording recording = record_lesson(game, lesson, progress_bar("Recording"));
  std::cout << formatted("Recorded {} minutes of the scripted {} teacher '{}': {} samples.\n", lesson.minutes,
                         game.name(), lesson.teacher, recording.sample_count())
            << std::flush;
  const auto began = std::chrono::steady_clock::now();
  const Policy policy = must(Policy::learn(std::move(recording), {}, {.progress = progress_bar("Learning")}));
  std::cout << formatted("Learned a policy in {:.1f} s.\n\n",
                         std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count())
            << std::flush;
  return policy;
}

void play_the_teacher(const TeamGame& game, const Policy& policy, const Lesson& lesson) {
  const MatchOptions options{.matches = 40, .seed = lesson.seed};
  const Series series =
      play_matches(game, side_of(game, policy), {lesson.teacher}, options, progress_bar("Playing"));
  const Statistics& clone = series.total[0].statistics;
  std::cout << formatted(
      "Strength  {} to {} in {} matches against its teacher: {:.0f}% of the goals (95% interval {:.0f} to "
      "{:.0f}%).\n",
      clone.goals, series.total[1].statistics.goals, options.matches, 100 * series.goal_share,
      100 * series.interval[0], 100 * series.interval[1]);

  if (clone.measures.empty()) return;
  const StyleClassifier classifier =
      StyleClassifier::of_teachers(game, game.teachers(), {.matches = 4, .seed = lesson.seed + 1});
  const auto named = [&](const MatchResult& match) {
    return classifier.classify(match[0].statistics) == lesson.teacher;
  };
  std::cout << formatted(
      "Style     Taken for '{}', out of {} teachers, in {} of those matches.\n{:>38}{:>9}\n", lesson.teacher,
      game.teachers().size(), std::ranges::count_if(series.matches, named), "clone", "teacher");
  const Statistics teacher =
      play_matches(game, {lesson.teacher}, {lesson.teacher}, options).total[0].statistics;
  for (const Measure& measure : clone.measures) {
    if (measure.name != "passes" && measure.name != "pass_length" && measure.name != "shots" &&
        measure.name != "dribbles")
      continue;
    std::cout << formatted("{:12}{:<18}{:>8.1f}{:>9.1f}\n", "", measure.name, measure.value(),
                           teacher[measure.name]);
  }
}

void ghost_the_teacher(const Game& game, const Policy& policy, const Lesson& lesson) {
  const TrackedSport& sport = *game.info.tracking;
  GhostStudy study{.options = {Inputs().filter(sport.sport), sport.ghost_seconds}};
  for (Random random(~lesson.seed); study.plays.size() < 60;)
    study.plays.push_back(sport.simulate(lesson.teacher, random));
  const GhostErrors learned =
      measure(study, learned_ghost(*agent_driver(game, policy)), progress_bar("Playing"));
  std::cout << formatted(
      "Following In {} new plays the learned rule took each of {} defenders' places for {} s.\n"
      "          It stayed {:.2f} yd from him on average; running straight on stays {:.2f} yd away.\n",
      study.plays.size(), learned.players, study.options.seconds, learned.mean / metres_per_yard,
      measure(study, constant_velocity_ghost()).mean / metres_per_yard);
}

void run(Options options) {
  const Game& game = game_named(options.game);
  const auto* with_matches = dynamic_cast<const TeamGame*>(&game);
  Lesson& lesson = options.lesson;
  if (lesson.teacher.empty())
    lesson.teacher = game.info.demo_teacher.empty() ? game.teachers().front() : game.info.demo_teacher;
  const Policy policy = teach(game, lesson);
  if (with_matches != nullptr) {
    play_the_teacher(*with_matches, policy, lesson);
  } else if (game.info.tracking != nullptr && game.info.tracking->simulate != nullptr) {
    ghost_the_teacher(game, policy, lesson);
  }
  const Agreement quality = judge_quality(policy, record_lesson(game, {lesson.teacher, 5, lesson.seed + 1}));
  std::cout << formatted(
      "Quality   On a new recording it expected to agree with the teacher {:.0f}% of the time, and did "
      "{:.0f}%.\n",
      100 * quality.quality.value(), 100 * quality.agreed.value());
  if (options.no_window || !viewer::has_display()) return;
  std::cout << std::flush;
  try {
    viewer::view({.policies = {{lesson.teacher + " clone", policy}}});
  } catch (const Refusal& unusable_display) {
    std::cerr << "understudy: " << unusable_display.what() << '\n';
  }
}

void define(Command& command, Options& options) {
  command.defaulted("--game", options.game, "Which game to record in");
  command.option("--teacher", options.lesson.teacher, "One of the game's teachers");
  command.number("--minutes", options.lesson.minutes, 0.1, 1440.0, "Of recording");
  command.defaulted("--seed", options.lesson.seed, "For the recording and the matches");
  command.flag("--no-window", options.no_window, "Do not open the viewer on the clone");
}

const bool added =
    add_command("demo", "Record a teacher, learn from him, and see how the clone plays", define, run);

}  // namespace
}  // namespace understudy::cli
