#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/own_game.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "studies/cloning.hpp"
#include "studies/outside/series.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  std::string game;
  OwnGame own_game;
  std::string against;
  Lesson lesson{.minutes = 5};
  Output output;
  bool json = false;
};

using Play = std::function<Recording(const Lesson&)>;

Play in_our_game(const Policy& policy, Options& options) {
  if (!options.against.empty()) throw CLI::ValidationError("--against", "it is for your own game");
  const Game* found =
      options.game.empty() ? game_with(policy.schema(), policy.labels()) : &game_named(options.game);
  if (found == nullptr) throw Refusal("it is not from one of our games; name its game with --program");
  const TeamGame& game = team_game_named(found->name());
  if (options.lesson.teacher.empty()) options.lesson.teacher = label_in(policy.labels(), "teacher");
  if (options.lesson.teacher.empty()) throw Refusal("it does not say who taught it; name him with --teacher");
  return [&](const Lesson& lesson) { return record_shadowing(game, policy, lesson); };
}

Play in_own_game(const Policy& policy, const Options& options) {
  if (!options.lesson.teacher.empty())
    throw CLI::ValidationError("--teacher", "your own game says what its teacher would have done");
  const auto program = options.own_game.open(&policy);
  check_policy_for(*program, policy, options.policy.string());
  return [&, program](const Lesson& lesson) {
    return outside::record_shadowing(program, policy, lesson, options.against, progress_bar("Playing"));
  };
}

void run(Options options) {
  options.output.check({policy_magic}, {options.policy});
  const std::string name = options.policy.string();
  Policy policy = load_taught_policy(options.policy);
  must(policy.refit());
  const Play play = options.own_game.given() ? in_own_game(policy, options)
                                             : at_place(name, [&] { return in_our_game(policy, options); });
  Lesson lesson = options.lesson;
  const Recording shadowed = play(lesson);
  const Policy calibrated = at_place(name, [&] { return must(policy.calibrated(shadowed)); });
  options.output.save(calibrated, {options.policy});

  ++lesson.seed;
  const Recording further = play(lesson);
  const Agreement before = judge_quality(policy, further);
  const Agreement after = judge_quality(calibrated, further);
  const nlohmann::ordered_json report{{"policy", options.output.path.string()},
                                      {"agreement", after.agreed.value()},
                                      {"calibration_error_before", before.calibration_error()},
                                      {"calibration_error", after.calibration_error()}};
  print_report(
      options.json, report,
      formatted("Wrote {}, which acts as before. In further play it agreed with its teacher on {:.0f}% "
                "of decisions.\nIts quality was off by {:.2f} on average, and is now off by {:.2f}.\n",
                options.output.path.string(), 100 * after.agreed.value(), before.calibration_error(),
                after.calibration_error()));
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy, which is not changed");
  add_output_options(command, options.output, "The calibrated policy to write");
  command.option("--game", options.game, "[the one that it was taught in]");
  options.own_game.add_options(command);
  command.option("--against", options.against, "In your own game, the other side [its first script]");
  command.option("--teacher", options.lesson.teacher, "In one of our games, who shadows it [its teacher]");
  command.number("--minutes", options.lesson.minutes, 0.01, 1440.0, "Of game time");
  command.defaulted("--seed", options.lesson.seed);
  command.json(options.json);
}

const bool added = add_command(
    "calibrate", "Fit a policy's quality to its own play, while a script shadows it", define, run);

}  // namespace
}  // namespace understudy::cli
