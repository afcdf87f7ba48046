#include "learner/atlas/survey.hpp"

#include <algorithm>

#include "core/mirror.hpp"

namespace understudy::learner {
namespace {

/// Instances that are tried at each node: a share of all of them, within these bounds.
constexpr std::size_t tries_in_all = 6000;
constexpr std::size_t fewest_tries = 12;
constexpr std::size_t most_tries = 200;
constexpr std::size_t most_for_typical = 24;

/// An instance as the skill learned it: mirrored if need be, and with the action that answered the situation.
struct Recalled {
  std::uint32_t instance = 0;
  Values situation, action, features;
};

class Surveyor {
 public:
  Surveyor(const Fit& fit, std::size_t actuator)
      : fit_(fit),
        skill_(fit.skills[actuator]),
        actuator_(fit.schema().actuators()[actuator]),
        mirror_(mirror_for(fit.schema(), {})) {}

  std::vector<Site> run(const Progress& progress) {
    const std::size_t count = skill_.instances.size();
    std::vector<Site> sites(skill_.graph.nodes.size());
    std::vector<std::vector<std::uint32_t>> members(sites.size());
    const auto report = [&](double share) {
      if (progress) progress(share);
    };
    const Metric& metric = skill_.tree.cells()[0].metric;
    Matrix points(count, Metric::dimensions);
    Recalled now;
    std::uint32_t next_node = nowhere;
    for (auto instance = static_cast<std::uint32_t>(count); instance-- > 0;) {
      if (instance % 4096 == 0)
        report(0.5 * static_cast<double>(count - instance) / static_cast<double>(count));
      recall(instance, now);
      std::ranges::copy(metric.project(now.features), points[instance].begin());
      const std::uint32_t node = skill_.graph.node_of(now.features);
      const std::uint32_t successor = leads_on(instance) ? next_node : nowhere;
      Site& site = sites[node];
      ++site.samples;
      site.moves[{successor, skill_.instances[instance].choice}].add(actuator_.in(now.action));
      if (successor == nowhere && fit_.episodes[source_of(instance).episode]->ending == Ending::terminated)
        ++site.endings;
      members[node].push_back(instance);
      next_node = node;
    }
    neighbours_ = {metric, points};
    for (std::size_t node = 0; node < sites.size(); ++node) {
      report(0.5 + 0.5 * static_cast<double>(node) / static_cast<double>(sites.size()));
      if (!members[node].empty()) sound_out(members[node], sites[node]);
    }
    return sites;
  }

 private:
  const Source& source_of(std::uint32_t instance) const {
    return fit_.sources[skill_.instances[instance].seen];
  }

  void recall(std::uint32_t instance, Recalled& recalled) {
    const Source& source = source_of(instance);
    const Values& situation = fit_.sample(source).situation;
    const Values& action = fit_.sample(fit_.sources[skill_.instances[instance].acted]).action;
    recalled.instance = instance;
    if (source.mirrored) {
      mirror_->reflect_situation(situation, recalled.situation);
      mirror_->reflect_action(action, recalled.action);
    } else {
      recalled.situation = situation;
      recalled.action = action;
    }
    fit_.perception.perceive(recalled.situation, percept_);
    recalled.features = percept_.row;
  }

  /// An actuator that is only sometimes available goes on at its next chance in the episode.
  bool leads_on(std::uint32_t instance) const {
    if (instance + 1 == skill_.instances.size()) return false;
    const bool sometimes = !actuator_.available_when.empty() || !skill_.rivals.empty();
    const Source& now = source_of(instance);
    const Source& next = source_of(instance + 1);
    return skill_.instances[instance + 1].continues ||
           (sometimes && now.episode == next.episode && now.mirrored == next.mirrored);
  }

  void sound_out(const std::vector<std::uint32_t>& members, Site& site) {
    const std::size_t wanted =
        std::clamp(tries_in_all * members.size() / skill_.instances.size(), fewest_tries, most_tries);
    std::vector<Recalled> tried(std::min(wanted, members.size()));
    const auto stands_for = static_cast<float>(members.size()) / static_cast<float>(tried.size());
    for (std::size_t at = 0; at < tried.size(); ++at) {
      recall(members[at * members.size() / tried.size()], tried[at]);
      const Query query{fit_.perception, actuator_, tried[at].situation, tried[at].features,
                        tried[at].action};
      skill_.list(query, ballot_);
      if (skill_.choose(query, ballot_))
        site.quality +=
            skill_.calibration.chance(skill_.signs(query, ballot_)) / static_cast<float>(tried.size());
      if (const std::optional<bool> opposed = twin_opposes(tried[at])) {
        site.twins += stands_for;
        site.opposed += *opposed ? stands_for : 0;
      }
    }
    const Recalled& typical = typical_of(tried);
    const Source& source = source_of(typical.instance);
    const Episode& episode = *fit_.episodes[source.episode];
    site.typical = {episode.recording, episode.id, fit_.sample(source), source.mirrored};
    site.typical.sample.situation = typical.situation;
    site.typical.sample.action = typical.action;
  }

  /// Whether the teacher acted otherwise at another moment that was practically the same, if there was one.
  std::optional<bool> twin_opposes(const Recalled& own) {
    const Source& here = source_of(own.instance);
    const Neighbours::Found found = neighbours_.near(own.features, Neighbours::most);
    for (std::size_t at = 0; at < found.count && found.distances[at] <= same_situation; ++at) {
      const std::uint32_t instance = found.points[at];
      const Source& there = source_of(instance);
      const bool same_moment = there.episode == here.episode &&
                               std::abs(fit_.sample(there).time - fit_.sample(here).time) < moment_seconds;
      if (same_moment || there.mirrored != here.mirrored) continue;
      recall(instance, twin_);
      if (scaled_distance(own.features, twin_.features, skill_.scales) > same_situation) continue;
      const std::uint32_t choice = skill_.instances[instance].choice;
      if (choice == skill_.instances[own.instance].choice && skill_.choices[choice].frame.sensor != none)
        return false;
      return !agree(actuator_.in(own.action), actuator_.in(twin_.action), skill_.tolerance);
    }
    return std::nullopt;
  }

  /// Of those with the commonest choice, the nearest to the rest.
  const Recalled& typical_of(const std::vector<Recalled>& tried) const {
    std::vector<std::size_t> counts(skill_.choices.size());
    for (const Recalled& each : tried) ++counts[skill_.instances[each.instance].choice];
    return *std::ranges::min_element(tried, {}, [&](const Recalled& one) {
      float sum = 0;
      for (std::size_t at = 0; at < tried.size(); at += stride_for(tried.size(), most_for_typical))
        sum += scaled_distance(one.features, tried[at].features, skill_.scales);
      return std::pair(tried.size() - counts[skill_.instances[one.instance].choice], sum);
    });
  }

  const Fit& fit_;
  const Skill& skill_;
  const Actuator& actuator_;
  std::optional<Mirror> mirror_;
  Neighbours neighbours_;  ///< Of every instance.
  Voting ballot_;
  Percept percept_;
  Recalled twin_;
};

}  // namespace

std::vector<Site> survey(const Fit& fit, std::size_t actuator, const Progress& progress) {
  return Surveyor(fit, actuator).run(progress);
}

}  // namespace understudy::learner
