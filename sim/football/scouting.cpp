#include "sim/football/scouting.hpp"

#include <set>

#include "datasets/progress.hpp"
#include "datasets/refusal.hpp"
#include "sim/football/samples.hpp"
#include "sim/football/sensors.hpp"
#include "sim/football/tracked.hpp"

namespace understudy::football {
namespace {

constexpr std::size_t most_values = 40;

}  // namespace

Survey survey_of(std::span<const TrackedPlay> plays) {
  Survey survey;
  for (const TrackedPlay& play : plays) {
    if (is_special(play)) continue;
    ++survey.plays;
    std::set<std::string> clubs;
    for (const TrackedPlayer& player : play.players) clubs.insert(player.club);
    for (const std::string& club : clubs) ++survey.clubs[club];
    for (const auto& [label, value] : play.labels) {
      if (!value.empty()) ++survey.labels[label][value];
    }
  }
  std::erase_if(survey.labels, [](const auto& label) {
    return label.second.size() < 2 || label.second.size() > most_values;
  });
  return survey;
}

Recording recording_of(TrackingSet& set, const TrackingFilter& filter, const Progress& progress) {
  std::vector<std::vector<Episode>> episodes(set.plays.size());
  const auto sample = [&](std::size_t index) {
    const TrackedPlay& play = set.plays[index];
    if (is_special(play)) return;
    episodes[index] = episodes_of(play, [&](const auto& player) { return filter.selects(play, player); });
  };
  parallel_for(set.plays.size(), 0, sample, progress);

  Recording recording{schema(), {{"game", "football"}, {"teacher", "tracking"}}};
  for (std::size_t index = 0; index < set.plays.size(); ++index) {
    const TrackedPlay& play = set.plays[index];
    if (episodes[index].empty()) {
      set.left_out.add(is_special(play) ? "special teams" : "it ends too soon after the snap", play.game,
                       play.id);
    }
    for (Episode& episode : episodes[index]) {
      episode.recording = play.game;
      recording.episodes.push_back(std::move(episode));
    }
  }
  return recording;
}

Scouted scout(const std::vector<std::filesystem::path>& paths, const TrackingFilter& filter,
              const Effort& effort) {
  TrackingSet set = read_tracking(paths, filter, part_of(effort.progress, 0, 3));
  const std::size_t left_out_in_reading = set.left_out.count();
  Recording recording = recording_of(set, filter, part_of(effort.progress, 1, 3));
  if (recording.episodes.empty()) {
    throw Refusal(paths.front().string() +
                  ": no play is left to learn from; choose more players or situations");
  }
  const std::size_t plays = set.plays.size() - (set.left_out.count() - left_out_in_reading);
  return {must(Policy::learn(std::move(recording), {}, {effort.threads, part_of(effort.progress, 2, 3)})),
          plays, std::move(set.left_out)};
}

}  // namespace understudy::football
