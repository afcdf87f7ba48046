#include "studies/experiment/summary.hpp"

#include "common/text.hpp"
#include "studies/tournament.hpp"

namespace understudy::experiment {
namespace {

/// Sums and counts, by group. A group that several runs met, as they do a tracked game, is added up.
using Units = std::map<std::string, std::vector<Mean>>;

Units units_of(const Entry& entry) {
  Units units;
  for (const Json& result : entry.results) {
    for (const auto& [name, items] : result.at("units").items()) {
      std::vector<Mean>& group = units[name];
      group.resize(std::max(group.size(), items.size()));
      for (std::size_t at = 0; at < items.size(); ++at) group[at] += {items[at][0], items[at][1]};
    }
  }
  return units;
}

/// The first's mean less the second's, if there is a second, with a 95% interval. Groups are resampled, and
/// then the items within each, so that a few seeds do not claim more certainty than their matches have.
std::optional<Estimate> bootstrap(const Units& first, const Units* second) {
  std::vector<std::array<std::span<const Mean>, 2>> groups;
  for (const auto& [name, items] : first) {
    if (second == nullptr) groups.push_back({items});
    if (second != nullptr && second->contains(name)) groups.push_back({items, second->at(name)});
  }
  if (groups.empty()) return {};
  Random random;
  const auto draw = [&](bool by_chance) {
    std::array<Mean, 2> sums;
    for (std::size_t count = 0; count < groups.size(); ++count) {
      const auto& group = groups[by_chance ? random.below(groups.size()) : count];
      const std::uint64_t same_for_both = random.next();
      for (const std::size_t side : {0, 1}) {
        Random within(same_for_both);
        for (std::size_t at = 0; at < group[side].size(); ++at)
          sums[side] += group[side][by_chance ? within.below(group[side].size()) : at];
      }
    }
    // When nobody scores, the share of the goals could be anything.
    const auto value = [&](const Mean& sum) {
      return sum.count > 0 ? sum.value() : by_chance ? random.uniform() : 0.5;
    };
    const double own = value(sums[0]);
    return second == nullptr ? own : own - value(sums[1]);
  };
  const auto [low, high] = bootstrap_interval([&] { return draw(true); });
  return Estimate{draw(false), low, high};
}

}  // namespace

Yardstick Yardstick::of(const Task& task) {
  switch (task.kind) {
    case Task::Kind::matches:
      return {"goal_share", "Share of the goals", true, "recording seeds and their matches"};
    case Task::Kind::drives:
      return {"yards_a_play", "Yards given up a play", false, "recording seeds and their plays"};
    case Task::Kind::scores:
      return {"score", "Score in a match", true, "seeds and their matches"};
    case Task::Kind::ghosts:
      return {"mean_error", "Mean error in yards", false, "games"};
    default:
      return task.judged_by_error()
                 ? Yardstick{"action_error", "Distance from the teacher's action", false, "held-out episodes"}
                 : Yardstick{"agreement", "Agreement with the teacher", true, "held-out episodes"};
  }
}

std::string Entry::label(const Task& task) const {
  if (!amount || task.amounts.size() == 1) return contender->name;
  return task.scripted() ? formatted("{}, {:g} min", contender->name, *amount)
                         : formatted("{}, {:g}%", contender->name, 100 * *amount);
}

std::optional<double> Entry::mean(const std::string& name) const {
  Mean all;
  for (const Json& result : results) {
    for (const char* kind : {"measures", "timings"}) {
      if (result.contains(kind) && result[kind].contains(name)) all.add(result[kind][name]);
    }
  }
  return all.if_any();
}

std::map<std::string, Mean> Entry::details(const std::string& kind) const {
  std::map<std::string, Mean> all;
  for (const Json& result : results) {
    if (!result.contains("details") || !result["details"].contains(kind)) continue;
    for (const auto& [name, sums] : result["details"][kind].items()) all[name] += {sums[0], sums[1]};
  }
  return all;
}

double Entry::rating() const {
  const auto total = [&](const char* name) {
    return static_cast<int>(std::lround(mean(name).value_or(0) * static_cast<double>(results.size())));
  };
  const std::vector<double> ratings = ratings_from({{0, total("goals_for")}, {total("goals_against"), 0}});
  return 1500 + ratings[0] - ratings[1];
}

std::vector<Entry> entries_for(const Task& task, const std::vector<Run>& runs,
                               const std::vector<Json>& results) {
  std::vector<Entry> entries;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const Run& run = runs[at];
    if (run.task != &task || results[at].contains("error")) continue;
    if (entries.empty() || entries.back().contender != run.contender || entries.back().amount != run.amount)
      entries.push_back({run.contender, run.amount});
    entries.back().results.push_back(results[at]);
  }
  for (Entry& entry : entries) {
    const Units units = units_of(entry);
    entry.strength = bootstrap(units, nullptr).value_or(Estimate{});
    if (entry.contender == entries[0].contender) continue;
    for (const Entry& other : entries) {
      if (other.contender != entries[0].contender) break;
      entry.compared_with = &other;
      if (other.amount == entry.amount) break;
    }
    const Units others = units_of(*entry.compared_with);
    entry.difference = bootstrap(units, &others);
  }
  return entries;
}

}  // namespace understudy::experiment
