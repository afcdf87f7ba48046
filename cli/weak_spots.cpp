
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "cli/situations.hpp"
#include "common/refusal.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  Inputs inputs = command_inputs();
  float below = 0.5F;
  bool json = false;
};

Recording situations_met(const Policy& policy, const Options& options) {
  if (!options.inputs.files.empty()) return load_situations(options.inputs, policy.schema());

  if (const auto* game = dynamic_cast<const TeamGame*>(game_with(policy.schema(), policy.labels())))
    return record_own_play(*game, policy, {game->usual_teacher(policy.labels()), 10, 1'000'003});
  throw Refusal(
      options.policy.string() +
      ": it is not for a game that has matches, so name a recording of the situations that it will meet");
}

void run(const Options& options) {
  const Policy policy = must(Policy::load(options.policy));
  nlohmann::json spots = nlohmann::json::array();
  std::string text = "  Met  Quality  Where\n";
  for (const WeakSpot& spot : must(weak_spots(policy, situations_met(policy, options), options.below))) {
    nlohmann::json example = moment_json(policy.schema(), spot.example);
    for (const char* key : {"action", "distance", "mirrored"}) example.erase(key);
    spots.push_back({{"description", spot.description},
                     {"share", widened(spot.share)},
                     {"quality", widened(spot.quality)},
                     {"example", example}});
    text += formatted("{:>4.1f}% {:>7.0f}%  {}\n", 100 * spot.share, 100 * spot.quality, spot.description);
  }
  if (spots.empty())
    text = formatted("No kind of situation is mostly below a quality of {:.0f}%.\n", 100 * options.below);
  print_report(options.json, nlohmann::json{{"weak_spots", spots}}, text, 2);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  command.option("recordings", options.inputs.files,
                 "Situations that it will meet, in anything that learn takes [ten minutes of its own play]");
  add_reading_options(command, options.inputs);
  command.number("--below", options.below, 0.0, 1.0, "The quality that counts as weak");
  command.json(options.json);
}

const bool added =
    add_command("weak-spots", "List the situations that a policy most needs teaching in", define, run);

}  // namespace
}  // namespace understudy::cli
