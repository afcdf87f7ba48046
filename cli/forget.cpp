#include <iostream>
#include <set>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "studies/shipping.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  Selection selection;
  Output output;
  bool json = false;
};

void run(const Options& options) {
  options.output.check({policy_magic}, {options.policy});
  Policy policy = load_taught_policy(options.policy);
  std::set<std::string> all;
  std::set<std::string> with_the_episode;
  for (const Episode& episode : policy.teaching().episodes) {
    all.insert(episode.recording);
    if (episode.id == options.selection.episode) with_the_episode.insert(episode.recording);
  }
  const auto refuse = [&](const std::string& cause, const std::set<std::string>& recordings) {
    throw Refusal(options.policy.string() + ": " + cause +
                  listed({recordings.begin(), recordings.end()}, 20));
  };
  if (options.selection.recording.empty() && with_the_episode.size() > 1) {
    refuse("several recordings have that episode; choose one with --recording from ", with_the_episode);
  }
  const std::size_t forgotten =
      at_place(options.policy.string(), [&] { return must(policy.hide(options.selection)); });
  if (forgotten == 0) refuse("no sample matches; its recordings are ", all);
  if (policy.blank())
    throw Refusal(options.policy.string() +
                  ": that is all that it was taught; forget less, or delete the policy");
  policy = at_place(options.policy.string(), [&] {
    return learned_again(policy, policy.teaching(), {.progress = progress_bar("Learning")});
  });
  options.output.save(policy, {options.policy});
  std::cerr << "Forgot " << counted(forgotten, "sample") << ".\n";
  print_policy(options.json, policy, options.output.path);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  Command what{*command.app.add_option_group("What to forget")->require_option(1, 2)};
  what.option("--recording", options.selection.recording,
              "Its file's name, with a folder if several share one: log, or monday/log");
  what.option("--episode", options.selection.episode, "Its id");
  command.option("--from", options.selection.from, "Only from this time on, in seconds");
  command.option("--to", options.selection.to, "Only up to this time");
  add_output_options(command, options.output, "The policy to write");
  command.json(options.json);
}

const bool added =
    add_command("forget", "Make a policy that was never taught a recording, episode or span", define, run);

}  // namespace
}  // namespace understudy::cli
