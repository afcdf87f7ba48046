#include "datasets/editing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "core/mask.hpp"
#include "core/random.hpp"
#include "datasets/categories.hpp"
#include "datasets/table/headings.hpp"

namespace understudy {
namespace {

/// Gives the same name to the episodes of one play, taken in order.
class Plays {
 public:
  explicit Plays(const Recording& recording) : one_game_(recording.labels.contains("game")) {}

  std::string of(const Episode& episode) {
    const std::string id = episode.id.substr(0, episode.id.find_first_of("#@"));
    // Tracking and team games name an episode PLAY/PLAYER.
    if (const std::size_t slash = id.rfind('/');
        slash != std::string::npos && episode.labels.contains("player"))
      return formatted("{}\n{}/", episode.recording, id.substr(0, slash));
    std::string own = formatted("{}\n{}", episode.recording, id);
    std::string game;
    for (const auto& [name, value] : episode.labels) {
      if (is_one_of(name, {"game", "gameid", "match", "matchid", "play", "playid"})) game += value + "\n";
    }
    if (episode.samples.empty() || (game.empty() && !one_game_)) return own;

    // Otherwise, team-mates are different players of one game who start and stop together.
    constexpr double slack_seconds = 0.5;
    Play& play = latest_[{episode.recording, game}];
    const double from = episode.samples.front().time;
    const double to = episode.samples.back().time;
    if (play.name.empty() || play.players.contains(episode.labels) ||
        std::max(std::abs(from - play.from), std::abs(to - play.to)) > slack_seconds)
      play = {names_.contains(own) ? names_[own] : own, from, to};
    play.players.insert(episode.labels);
    return names_.try_emplace(own, play.name).first->second;
  }

 private:
  struct Play {
    std::string name;
    double from = 0, to = 0;
    std::set<Labels> players;
  };

  bool one_game_;
  std::map<std::pair<std::string, std::string>, Play> latest_;  ///< By recording and game.
  std::map<std::string, std::string> names_;  ///< So that an episode's later pieces follow its first.
};

std::string value_of(const std::string& label, const Episode& episode) {
  std::vector<std::string> known{"episode", "recording"};
  for (const auto& [name, value] : episode.labels) {
    if (same_ignoring_case(name, label)) return folded(value);
    known.push_back(name);
  }
  if (label == "episode") return episode.recording + "\n" + episode.id;
  if (label == "recording") return episode.recording;
  throw Refusal(formatted("episode {} of {} has no label {}; choose from {}", in_quotes(episode.id),
                          episode.recording, in_quotes(label), listed(known)));
}

std::vector<bool> categories_in_use(const Channel& channel, Values Sample::* part,
                                    const Recording& recording) {
  std::vector<bool> used(channel.categories.size());
  const auto note = [&](const Values& values) {
    if (!values.empty() && !std::isnan(values[channel.offset]))
      used[static_cast<std::size_t>(values[channel.offset])] = true;
  };
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) note(sample.*part);
    if (part == &Sample::situation) note(episode.final_situation);
  }
  return used;
}

template <class T>
void strike_unused(std::vector<T>& channels, Values Sample::* part, const Recording& recording,
                   bool keep_places) {
  for (T& channel : channels) {
    // A number names nobody.
    if (channel.kind != Kind::category || (keep_places && channel.numeric_categories)) continue;
    const std::vector<bool> used = categories_in_use(channel, part, recording);
    std::vector<std::string> kept;
    for (std::size_t at = 0; at < used.size(); ++at) {
      if (used[at] || keep_places)
        kept.push_back(used[at] ? channel.categories[at] : "(forgotten " + std::to_string(at) + ")");
    }
    if constexpr (std::is_same_v<T, Actuator>) {
      const auto rest = static_cast<std::ptrdiff_t>(channel.rest[0]);
      if (!keep_places)
        channel.rest[0] =
            used[rest] ? static_cast<float>(std::count(used.begin(), used.begin() + rest, true)) : 0;
    }
    channel.categories = std::move(kept);
  }
  std::erase_if(channels, [](const T& channel) {
    return channel.kind == Kind::category && channel.categories.empty();
  });
}

double total_reward(const Episode& episode) {
  return std::transform_reduce(episode.samples.begin(), episode.samples.end(), 0.0, std::plus{},
                               [](const Sample& s) { return double{s.reward}; });
}

}  // namespace

Recording teachers_part(const Recording& recording) {
  Recording taught{recording.schema, recording.labels};
  for (const Episode& episode : recording.episodes) {
    const std::vector<Sample>& samples = episode.samples;
    for (std::size_t from = 0, to = 0; from < samples.size(); from = to) {
      while (to < samples.size() && samples[to].driver == samples[from].driver) ++to;
      if (samples[from].driver == DrivenBy::teacher) taught.episodes.push_back(part_of(episode, from, to));
    }
  }
  return taught;
}

std::vector<std::string> rename_channels(Recording& recording,
                                         const std::map<std::string, std::string>& names) {
  std::vector<std::string> unknown;
  for (const auto& [old, fresh] : names) {
    if (recording.schema.sensor(old) == nullptr && recording.schema.actuator(old) == nullptr)
      unknown.push_back(old);
  }
  const auto rename = [&](std::string& name) {
    if (const auto found = names.find(name); found != names.end()) name = found->second;
  };
  // A mirror names a part of a channel as "rays[1]" or "turn.left".
  const auto rename_start = [&](std::string& part) {
    for (std::size_t end = part.size(); end != std::string::npos && end > 0;
         end = part.find_last_of(".[", end - 1)) {
      if (const auto found = names.find(part.substr(0, end)); found != names.end())
        return void(part.replace(0, end, found->second));
    }
  };
  SchemaSpec spec = recording.schema.spec();
  rename(spec.origin);
  std::ranges::for_each(spec.zoom, rename);
  for (Sensor& sensor : spec.sensors) rename(sensor.name);
  for (const Actuator& actuator : recording.schema.actuators()) {
    const Sensor* mask = mask_of(recording.schema, actuator);
    if (mask != nullptr && names.contains(actuator.name))
      spec.sensors[mask - recording.schema.sensors().data()].name =
          names.at(actuator.name) + std::string(mask_ending);
  }
  for (Actuator& actuator : spec.actuators) {
    for (std::string* name : {&actuator.name, &actuator.list, &actuator.available_when, &actuator.moves})
      rename(*name);
  }
  if (spec.mirror) {
    std::ranges::for_each(spec.mirror->negate, rename_start);
    for (auto& [first, second] : spec.mirror->swap) {
      rename_start(first);
      rename_start(second);
    }
  }
  recording.schema = must(Schema::make(std::move(spec)));
  return unknown;
}

std::array<Recording, 2> split_by_episode(Recording recording, double share, std::uint64_t seed,
                                          const std::string& label) {
  std::map<std::string, std::size_t> numbers;
  Plays names(recording);
  std::vector<std::size_t> plays;
  plays.reserve(recording.episodes.size());
  for (const Episode& episode : recording.episodes) {
    const std::string play = label.empty() ? names.of(episode) : value_of(label, episode);
    plays.push_back(numbers.try_emplace(play, numbers.size()).first->second);
  }
  const std::size_t count = numbers.size();
  std::vector<std::uint8_t> sides(count);
  if (count > 1)
    std::fill_n(sides.begin(),
                std::clamp<std::size_t>(std::lround(share * static_cast<double>(count)), 1, count - 1), 1);
  Random(seed).shuffle(std::span(sides));
  std::array parts{Recording{recording.schema, recording.labels},
                   Recording{recording.schema, recording.labels}};
  for (std::size_t at = 0; at < plays.size(); ++at)
    parts.at(sides[plays[at]]).episodes.push_back(std::move(recording.episodes[at]));
  return parts;
}

bool rewards_differ(const Recording& recording) {
  return std::ranges::adjacent_find(recording.episodes, std::not_equal_to{}, total_reward) !=
         recording.episodes.end();
}

void favour_rewards(Recording& recording) {
  constexpr double least = 0.1;
  std::vector<double> totals(recording.episodes.size());
  std::ranges::transform(recording.episodes, totals.begin(), total_reward);
  std::ranges::sort(totals);
  const auto beaten_by = [&](double total) {
    return static_cast<double>(std::ranges::lower_bound(totals, total) - totals.begin());
  };
  for (Episode& episode : recording.episodes) {
    const double rank = beaten_by(total_reward(episode)) / std::max(beaten_by(totals.back()), 1.0);
    for (Sample& sample : episode.samples) sample.weight *= static_cast<float>(std::pow(least, 1 - rank));
  }
}

Recording without_unused_categories(Recording recording, bool keep_places) {
  if (label_in(recording.labels, std::string(inferred_label)) != "inferred") return recording;
  SchemaSpec spec = recording.schema.spec();
  strike_unused(spec.sensors, &Sample::situation, recording, keep_places);
  strike_unused(spec.actuators, &Sample::action, recording, keep_places);
  const Schema schema = must(Schema::make(std::move(spec)));
  if (!keep_places) return must(conform(std::move(recording), schema));
  recording.schema = schema;
  return recording;
}

}  // namespace understudy
