#include "playbook/scouting.hpp"

#include <algorithm>
#include <set>

#include "common/progress.hpp"
#include "common/refusal.hpp"
#include "common/text.hpp"
#include "datasets/inputs.hpp"
#include "datasets/match_files.hpp"

namespace understudy {
namespace {

void keep_frames(Tracking& play, std::size_t first, std::size_t end) {
  const auto cut = [&](auto& path) {
    path.resize(end);
    path.erase(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(first));
  };
  cut(play.ball.path());
  play.frames = end - first;
  for (TrackedPlayer& player : play.players) {
    cut(player.trail.path());
    if (!player.facing.empty()) cut(player.facing);
  }
  std::erase_if(play.events,
                [&](const TrackedEvent& event) { return event.frame < first || event.frame >= end; });
  for (TrackedEvent& event : play.events) event.frame -= first;
}

/// The league's teaching with an opponent's. A few plays say little, so each of his counts as a few of the
/// league's, until together they count as much.
Recording leaning(const Policy& league, Recording his) {
  constexpr float most_weight = 4;
  if (league.is_shipped())
    throw Refusal("the league's policy is a shipped model; use the one that it was made from");
  if (league.schema() != his.schema)
    throw Refusal("the league's policy was not learned from such tracking by this version; learn it again");
  Recording all = league.teaching();
  std::set<std::pair<std::string, std::string>> own;
  for (const Episode& episode : his.episodes) own.emplace(episode.recording, episode.id);
  std::erase_if(all.episodes,
                [&](const Episode& episode) { return own.contains({episode.recording, episode.id}); });
  const float weight = std::clamp(
      static_cast<float>(all.sample_count()) / static_cast<float>(his.sample_count()), 1.0F, most_weight);
  for (Episode& episode : his.episodes) {
    for (Sample& sample : episode.samples) sample.weight = weight;
    all.episodes.push_back(std::move(episode));
  }
  return all;
}

}  // namespace

const Scouting& scouting_of(const Game& game) {
  if (game.info.scouting != nullptr) return *game.info.scouting;
  std::vector<std::string> able;
  for (const Game* other : games()) {
    if (other->info.scouting != nullptr) able.push_back(other->info.name);
  }
  throw Refusal(formatted("it is a {} play; choose a {} one", game.name(), one_of(able)));
}

std::string title_of(const Tracking& play) {
  const auto pair_of = [&](const char* first, const char* joint, const char* second) {
    const bool known = play.labels.contains(first) && play.labels.contains(second);
    return known ? play.labels.at(first) + joint + play.labels.at(second) + ", " : "";
  };
  return pair_of("offence", " v ", "defence") + pair_of("down", " & ", "distance") + "play " + play.id;
}

Play editable(Tracking tracked) {
  const Scouting& game = scouting_of(game_for(tracked.sport));
  const std::size_t snap = tracked.start();
  keep_frames(tracked, snap, std::min(std::max(game.whistle_frame(tracked), snap) + 1, tracked.frames));
  Play play = game.play_of(tracked);
  play.name = title_of(tracked);
  play.notes = formatted("Game {}. {}", tracked.game, tracked.label("playDescription"));
  play.tags = tags_in("tracked," + tracked.label("play_type"));
  return play;
}

Library library_like(const Play& play, int team, std::span<const Tracking> tracked, std::size_t count) {
  Library library;
  for (const Likeness& likeness : scouting_of(play).plays_like(play, tracked, team, {})) {
    if (library.entries.size() == count) break;
    Play real = editable(tracked[likeness.play]);
    real.notes =
        formatted("The average player lines up {:.1f} yd from yours, and runs {:.1f} yd from his path{}. {}",
                  likeness.formation, likeness.routes, likeness.mirrored ? ", once flipped" : "", real.notes);
    library.entries.push_back({.play = std::move(real)});
  }
  return library;
}

TrackingFilter Opponent::filter() const {
  TrackingFilter filter{roles};
  for (const auto& [column, condition] : where) filter.where.emplace_back(column + condition);
  return filter;
}

std::string Opponent::name() const {
  static const std::map<std::string, std::string> words{{"<=", "up to "}, {">=", "from "}};
  std::string name;
  for (const std::string& role : roles) name += role + " ";
  for (const auto& [column, condition] : where) {
    const auto word = words.find(condition.substr(0, 2));
    name += formatted("{} {} ", column,
                      word != words.end() ? word->second + condition.substr(2) : condition.substr(1));
  }
  return name.substr(0, name.size() - 1);
}

std::size_t Opponent::plays_among(std::span<const Tracking> plays) const {
  const TrackingFilter picks = filter();
  return std::ranges::count_if(plays, [&](const Tracking& play) {
    return !play.is_special() && std::ranges::any_of(play.players, [&](const TrackedPlayer& player) {
      return picks.selects(play, player);
    });
  });
}

Survey survey_of(std::span<const Tracking> plays) {
  Survey survey;
  for (const Tracking& play : plays) {
    if (play.is_special()) continue;
    std::set<std::string> clubs;
    for (const TrackedPlayer& player : play.players) clubs.insert(player.club);
    for (const std::string& club : clubs) ++survey.clubs[club];
    for (const auto& [label, value] : play.labels) {
      if (!value.empty()) ++survey.labels[label][value];
    }
  }
  std::erase_if(survey.labels, [](const auto& label) {
    constexpr std::size_t most_values = 40;
    return label.second.size() < 2 || label.second.size() > most_values;
  });
  return survey;
}

Scouted scout(const std::vector<std::filesystem::path>& paths, const TrackingFilter& filter,
              const Effort& effort, const Policy* league) {
  Progress reading = part_of(effort.progress, 0, 20);
  TrackingSet set =
      matches_in(paths).empty()
          ? read_tracking(paths, filter, reading)
          : load_tracking({.files = paths, .progress = [&](const std::string&) { return reading; }});
  const std::size_t left_out_in_reading = set.left_out.count();
  Recording recording = samples_of(set, filter, part_of(effort.progress, 1, 20));
  if (recording.episodes.empty()) {
    throw Refusal(paths.front().string() +
                  ": no play is left to learn from; choose more players or situations");
  }
  const std::size_t plays = set.plays.size() - (set.left_out.count() - left_out_in_reading);
  Effort learning = effort;
  if (effort.progress) learning.progress = [&](double share) { effort.progress(std::lerp(0.1, 1.0, share)); };
  return {must(league != nullptr ? league->carried_on(leaning(*league, std::move(recording)), learning)
                                 : Policy::learn(std::move(recording), {}, learning)),
          plays, std::move(set.left_out)};
}

}  // namespace understudy
