#include "cli/inputs.hpp"

#include <iostream>

#include "cli/progress.hpp"
#include "datasets/refusal.hpp"
#include "sim/football/samples.hpp"
#include "sim/game.hpp"

namespace understudy::cli {
namespace {

void add_filter_options(CLI::App& command, TrackingInputs& inputs) {
  command.add_option("--role", inputs.roles, "Tracked players to take, by role or position [DB,LB]")
      ->delimiter(',')
      ->allow_extra_args(false);
  const auto is_condition = [](const std::string& text) -> std::string {
    try {
      return Condition(text), "";
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  };
  command
      .add_option("--where", inputs.where, "Take only what meets a condition, such as 'down>=3'; repeatable")
      ->check(is_condition)
      ->allow_extra_args(false);
}

Recording tracking_samples(const TrackingInputs& inputs) {
  TrackingSet set = load_tracking(inputs);
  const TrackingFilter filter = inputs.filter();
  const auto is_special = [](const TrackedPlay& play) { return play.labels.at("play_type") == "special"; };
  std::vector<std::vector<Episode>> episodes(set.plays.size());
  const auto sample = [&](std::size_t index) {
    const TrackedPlay& play = set.plays[index];
    if (is_special(play)) return;
    episodes[index] =
        football::episodes_of(play, [&](const auto& player) { return filter.selects(play, player); });
  };
  parallel_for(set.plays.size(), 0, sample, progress_bar("Sampling"));

  Recording recording{game_named("football").schema(), {{"game", "football"}}};
  for (std::size_t index = 0; index < set.plays.size(); ++index) {
    const TrackedPlay& play = set.plays[index];
    if (episodes[index].empty()) {
      set.left_out.add(is_special(play) ? "special teams" : "it ends too soon after the snap", play.game,
                       play.id);
    }
    for (Episode& episode : episodes[index]) {
      episode.id = play.game + "/" + episode.id;
      recording.episodes.push_back(std::move(episode));
    }
  }
  std::cerr << set.left_out.report();
  if (recording.episodes.empty()) throw Refusal(inputs.files.front().string() + ": no play is left to use");
  return recording;
}

}  // namespace

TrackingFilter TrackingInputs::filter() const {
  return {roles.empty() ? std::vector<std::string>{"DB", "LB"} : roles,
          std::vector<Condition>(where.begin(), where.end())};
}

void add_tracking_options(CLI::App& command, TrackingInputs& inputs) {
  command.add_option("tracking", inputs.files, "NFL tracking files or folders")->required();
  add_filter_options(command, inputs);
}

TrackingSet load_tracking(const TrackingInputs& inputs) {
  return read_tracking(inputs.files, inputs.filter(), progress_bar("Reading"));
}

void add_input_options(CLI::App& command, Inputs& inputs) {
  command.add_option("files", inputs.files, "NFL tracking, or folders of it")->required();
  add_filter_options(command, inputs);
}

Recording load_inputs(const Inputs& inputs) {
  return tracking_samples(inputs);
}

}  // namespace understudy::cli
