#include "studies/blind_test.hpp"

#include <iostream>
#include <random>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "core/file.hpp"
#include "engine/agent_driver.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;

struct Setting {
  fs::path policy, folder;
  std::string teacher;
  BlindTest test{.seed = std::random_device{}()};
};

void set(Setting options) {
  const Policy policy = must(Policy::load(options.policy));
  const Game* own = game_with(policy.schema(), policy.labels());
  const TeamGame& game =
      team_game_named((dynamic_cast<const TeamGame*>(own) != nullptr ? *own : default_game()).name());
  check_policy_for(game, policy, options.policy);
  if (options.teacher.empty()) options.teacher = game.scripted_teacher(policy.labels()).value_or("");
  if (options.teacher.empty())
    throw Refusal(options.policy.string() +
                  ": its teacher is not one of our scripts; name one with --teacher");
  const fs::path page = options.folder / "test.html";
  const fs::path key = options.folder / "key.json";
  // Answers that people have given are worth nothing without their key.
  if (exists(key) || exists(page))
    throw Refusal(options.folder.string() + ": a test is already there; choose another folder");
  const BlindPapers papers =
      set_blind_test(game, side_of(game, policy), side_named(game, options.teacher), options.test);
  create_directories(options.folder);
  must(replace_file(key, papers.key));
  must(replace_file(page, papers.page));
  std::cout << formatted(
      "Give {} to each judge, and keep {} from them.\nScore the files that they save with 'understudy "
      "blind-score'.\n",
      page.string(), key.string());
}

struct Scoring {
  fs::path key;
  std::vector<fs::path> answers;
  bool json = false;
};

void score(const Scoring& options) {
  nlohmann::ordered_json report;
  std::string text;
  const auto add = [&](const std::string& name, const BlindScore& own) {
    text += formatted(
        "{}: {} of {} right, which guessing would reach {:.1f}% of the time. The clone passed for its "
        "teacher in {} of {} clips.\n",
        name, own.right, own.answered, 100 * own.chance(), own.clone_taken_for_teacher, own.clone_clips);
    return nlohmann::ordered_json{{"name", name},
                                  {"right", own.right},
                                  {"answered", own.answered},
                                  {"chance", own.chance()},
                                  {"clone_taken_for_teacher", own.clone_taken_for_teacher},
                                  {"clone_clips", own.clone_clips}};
  };
  for (const fs::path& file : options.answers)
    report["judges"].push_back(add(file.string(), score_blind_test(options.key, {file})));
  report["all"] = options.answers.size() > 1
                      ? add("The majority", score_blind_test(options.key, options.answers))
                      : report["judges"][0];
  print_report(options.json, report, text);
}

void define_setting(Command& command, Setting& options) {
  command.required("policy", options.policy, "One for a game that has matches");
  command.required("-o,--output", options.folder, "The folder for the page and its key");
  command.option("--teacher", options.teacher, "A scripted team [the one that taught it]");
  command.number("--clips", options.test.clips, 2, 200);
  command.number("--seconds", options.test.seconds, 1.0, 120.0, "Of each clip");
  command.option("--seed", options.test.seed, "[a secret one]");
}

void define_scoring(Command& command, Scoring& options) {
  command.required("key", options.key, "The test's key.json");
  command.required("answers", options.answers, "A file from each judge");
  command.json(options.json);
}

const bool added_setting =
    add_command("blind-test", "Make a page on which people guess teacher or clone", define_setting, set);
const bool added_scoring =
    add_command("blind-score", "Score the answers to a blind test", define_scoring, score);

}  // namespace
}  // namespace understudy::cli
