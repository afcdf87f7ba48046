// A model's doubt has two parts: the teacher's own variety, which a clone should play out, and the model's
// ignorance, which it should not. On the very instances that the model was fitted to, mostly the first is
// left.
#include <bit>
#include <map>
#include <numeric>

#include "learner/choose/problems.hpp"
#include "learner/choose/training.hpp"

namespace understudy::learner {
namespace {

constexpr std::array powers{1.0F, 1.2F, 1.5F, 2.0F, 3.0F, 5.0F, 8.0F};
constexpr std::size_t most_forecasts = 8000;

/// What a skill expected at one instance, after the teacher's own trail.
struct Forecast {
  Values chances;
  Values shares;  ///< By the present alone.
  std::uint32_t node = 0;
  std::uint32_t current = nowhere;
  std::uint32_t made = 0;
  float weight = 1;
};

/// At some of the instances for which `skill_for(fold)` gives a skill. Changes and rare choices are kept
/// first.
std::vector<Forecast> forecasts_of(const Dataset& data, const auto& skill_for) {
  const std::vector<Trail> trails = trails_of(data);
  Rows wanted;
  Rows strata;
  for (std::uint32_t index = 0; index < trails.size(); ++index) {
    const std::uint32_t choice = data.items[index].choice;
    if (skill_for(data.fold(index)) == nullptr) continue;
    wanted.push_back(index);
    strata.push_back(trails[index].choice() != choice ? 1 : 0);
  }
  Random random(1);
  Voting voting;
  std::vector<Forecast> forecasts;
  for (const auto [at, weight] : stratified(strata, most_forecasts, random)) {
    const std::uint32_t index = wanted[at];
    const Skill& skill = *skill_for(data.fold(index));
    skill.weigh(query_of(data, index, &trails[index]), voting);
    forecasts.push_back({voting.chances, voting.shares, voting.node, trails[index].choice(),
                         data.items[index].choice, weight * data.example(index).weight});
  }
  return forecasts;
}

float weight_of(const std::vector<Forecast>& forecasts) {
  return std::accumulate(forecasts.begin(), forecasts.end(), 0.0F,
                         [](float sum, const Forecast& f) { return sum + f.weight; });
}

/// How far the forecasts are to be believed, from 0 to 1, by how much better they do than each choice's
/// overall share. A model of mere chance fits its own instances a little too.
float belief_in(const std::vector<Forecast>& held_out, std::size_t choices) {
  constexpr float convincing_gain = 0.2F;
  constexpr std::size_t fewest_to_doubt = 30;
  Values shares(choices);
  const float total = weight_of(held_out);
  for (const Forecast& forecast : held_out) shares[forecast.made] += forecast.weight / total;
  double own = 0;
  double blind = 1e-9;
  for (const Forecast& forecast : held_out) {
    own -= forecast.weight * std::log(forecast.chances[forecast.made] + 0.01F);
    blind -= forecast.weight * std::log(std::min(1.0F, shares[forecast.made] + 0.01F));
  }
  return held_out.size() < fewest_to_doubt
             ? 1
             : std::clamp(static_cast<float>(1 - own / blind) / convincing_gain, 0.0F, 1.0F);
}

/// For each node, the power that makes its instances likeliest, drawn a little toward what suits them all.
/// `rivals_in(forecast)` gives the odds of each other outcome against the one that came.
Values best_powers(const std::vector<Forecast>& fitted, std::size_t nodes, const auto& rivals_in) {
  constexpr double borrowed_instances = 20;
  using Losses = std::array<double, powers.size()>;
  std::vector<Losses> losses(nodes);
  Losses overall{};
  double instances = 1;
  for (const Forecast& forecast : fitted) {
    const Values rivals = rivals_in(forecast);
    instances += rivals.empty() ? 0 : 1;
    for (std::size_t at = 0; at < powers.size() && !rivals.empty(); ++at) {
      double sum = 1;
      for (const float odds : rivals) sum += odds > 1e-3F ? std::pow(double{odds}, powers[at]) : 0;
      // The floor forgives a rare slip.
      const double loss = -forecast.weight * std::log(1 / sum + 1e-3);
      losses[forecast.node][at] += loss;
      overall[at] += loss;
    }
  }
  Values best;
  for (Losses& own : losses) {
    for (std::size_t at = 0; at < own.size(); ++at) own[at] += overall[at] * borrowed_instances / instances;
    best.push_back(powers[std::ranges::min_element(own) - own.begin()]);
  }
  return best;
}

/// How often the likeliest choice by the present alone was the one made.
struct Foresight {
  double hits = 0;
  double count = 0;
  std::size_t instances = 0;

  void add(const Forecast& forecast) {
    hits += forecast.shares[forecast.made] == std::ranges::max(forecast.shares) ? forecast.weight : 0;
    count += forecast.weight;
    ++instances;
  }
  bool below(double share) const { return hits < share * count; }
};

/// A teacher whose changes follow from the present is best copied by always doing the likeliest thing, since
/// a clone that is late then still catches up. Even he may have nodes at which that would never begin one of
/// his usual choices.
void find_determined(const std::vector<Forecast>& fitted, const std::vector<Forecast>& held_out,
                     bool of_entities, SituationGraph& graph) {
  constexpr std::size_t fewest_for_a_habit = 8;
  Foresight staying;
  Foresight changing;
  for (const Forecast& forecast : held_out)
    (forecast.made == forecast.current ? staying : changing).add(forecast);
  if (staying.below(0.8) || changing.below(0.62)) return;

  std::map<std::pair<std::uint32_t, std::uint32_t>, Foresight> begun;  // By node and choice.
  std::vector<Foresight> changes(graph.nodes.size());
  for (const Forecast& forecast : fitted) {
    if (forecast.made == forecast.current) continue;
    begun[{forecast.node, forecast.made}].add(forecast);
    changes[forecast.node].add(forecast);
  }
  for (SituationGraph::Node& node : graph.nodes) node.determined = true;
  // A node sees the situation as a whole, and so cannot tell when some entity makes a choice right.
  if (of_entities) return;
  for (const auto& [key, own] : begun) {
    if (own.instances >= fewest_for_a_habit && own.count >= changes[key.first].count / 10 && own.below(0.4))
      graph.nodes[key.first].determined = false;
  }
}

/// The votes favour changes, so they may call for one on every step of a wait whose length is mere chance.
/// Taking the likeliest would then be quicker than the teacher. The nodes where he mostly let such calls go
/// are drawn at instead. Returns whether there are any.
bool find_hesitant(const std::vector<Forecast>& fitted, SituationGraph& graph) {
  constexpr std::size_t fewest_calls = 100;
  std::vector<Foresight> calls(graph.nodes.size());
  for (const Forecast& forecast : fitted) {
    if (forecast.current != nowhere && forecast.shares[forecast.current] < std::ranges::max(forecast.shares))
      calls[forecast.node].add(forecast);
  }
  bool hesitant = false;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    if (calls[at].instances >= fewest_calls && calls[at].below(0.5))
      hesitant |= std::exchange(graph.nodes[at].determined, false);
  }
  return hesitant;
}

void set_powers(const std::vector<Forecast>& fitted, float belief, SituationGraph& graph) {
  const Values leaving = best_powers(fitted, graph.nodes.size(), [](const Forecast& forecast) {
    if (forecast.current == nowhere) return Values{};
    const float staying = std::clamp(forecast.chances[forecast.current], 1e-6F, 1 - 1e-6F);
    return Values{forecast.made == forecast.current ? (1 - staying) / staying : staying / (1 - staying)};
  });
  const Values choosing = best_powers(fitted, graph.nodes.size(), [](const Forecast& forecast) {
    Values rivals;
    for (std::uint32_t choice = 0; choice < forecast.chances.size() && forecast.made != forecast.current;
         ++choice) {
      if (choice != forecast.current && choice != forecast.made)
        rivals.push_back(forecast.chances[choice] / (forecast.chances[forecast.made] + 1e-6F));
    }
    return rivals;
  });
  for (std::size_t at = 0; at < leaving.size(); ++at) {
    SituationGraph::Node& node = graph.nodes[at];
    // Too sharp a choice is only predictable, but too sharp a wait never ends.
    const float waiting = std::pow(leaving[at], belief);
    node.leaving_power = node.determined ? powers.back() : waiting < 2 ? 1 : waiting;
    node.choosing_power =
        node.determined ? powers.back() : std::min(powers.back(), std::pow(choosing[at], 3 * belief));
  }
}

/// Sharpening makes rare choices rarer, so each is biased until it is begun as often as the teacher began it.
void set_biases(const std::vector<Forecast>& fitted, const std::vector<Forecast>& held_out, bool passing,
                bool hesitant, Skill& skill) {
  constexpr float limit = 30;
  const auto begins = [&](const Forecast& forecast, std::uint32_t choice) {
    return choice != forecast.current || !skill.timed_at(forecast.node);
  };
  const auto counts_in = [&](const std::vector<Forecast>& forecasts) {
    Values counts(skill.choices.size());
    for (const Forecast& forecast : forecasts)
      counts[forecast.made] += begins(forecast, forecast.made) ? forecast.weight : 0;
    return counts;
  };
  Values wanted = counts_in(held_out);
  // The held-out folds may be calm ones, and it is better to change too often than too seldom.
  const bool timed = !skill.timing.model.empty() &&
                     std::ranges::none_of(skill.graph.nodes, &SituationGraph::Node::determined);
  const float share = weight_of(held_out) / weight_of(fitted);
  std::ranges::transform(wanted, counts_in(fitted), wanted.begin(), [&](float here, float in_all) {
    return timed || here == 0 ? std::max(here, share * in_all) : here;
  });
  float unit = std::numeric_limits<float>::infinity();
  for (const Forecast& forecast : held_out) unit = std::min(unit, forecast.weight);
  // A threshold that only just takes in a few acts would miss many of the next ones.
  const std::size_t commonest = std::ranges::max_element(wanted) - wanted.begin();
  for (std::size_t choice = 0; choice < wanted.size() && passing; ++choice)
    wanted[choice] += choice == skill.idle ? 0 : std::sqrt(wanted[choice] * unit);
  // Where the likeliest is always taken, a rare choice that comes late does more harm than one that comes
  // early.
  const bool prompt = std::ranges::any_of(skill.graph.nodes, &SituationGraph::Node::determined) && !hesitant;
  Values least;
  for (const Skill::Choice& choice : skill.choices)
    least.push_back(choice.bias > 1 ? choice.bias : prompt ? 1 : 1 / limit);
  Values sharpened;
  for (int round = 0; round < 20 && !held_out.empty(); ++round) {
    Values made(wanted.size());
    Values slopes(wanted.size());
    for (const Forecast& forecast : held_out) {
      const SituationGraph::Node& node = skill.graph.nodes[forecast.node];
      skill.sharpen(forecast.chances, forecast.node, forecast.current, sharpened);
      for (std::uint32_t choice = 0; choice < made.size(); ++choice) {
        const float chance = begins(forecast, choice) ? sharpened[choice] : 0;
        made[choice] += forecast.weight * chance;
        slopes[choice] +=
            forecast.weight * chance * (1 - chance) * std::max(node.leaving_power, node.choosing_power);
      }
    }
    // Newton's steps, damped since the choices move each other. The pull toward 1 is slight.
    for (std::size_t choice = 0; choice < made.size(); ++choice) {
      if (choice == commonest && !timed) continue;
      float& bias = skill.choices[choice].bias;
      const float pull = unit / 10;
      const float step = (wanted[choice] - made[choice] - pull * std::log(bias)) / (slopes[choice] + pull);
      bias = std::clamp(bias * std::exp(0.5F * std::clamp(step, -1.0F, 1.0F)), least[choice],
                        choice == skill.idle ? 1 : limit);
    }
  }
}

/// The steps in a rut that the teacher seldom went beyond. It is absent unless his choices move the situation
/// on, as they do if it mostly stands still during one of them.
float patience_in(const Dataset& data, const Metric& metric) {
  Rut rut;
  Values counts;
  Values steps(data.choices.size());
  Values moves = steps;
  for (std::size_t index = 1; index < data.items.size(); ++index) {
    if (!data.items[index].continues) {
      rut = {};
      continue;
    }
    const Metric::Point here = metric.project(data.features(index));
    const std::uint32_t last = data.items[index - 1].choice;
    ++steps[last];
    moves[last] += distance(here, metric.project(data.features(index - 1))) > close_situation ? 1 : 0;
    counts.push_back(rut.after(1, data.example(index).situation));
  }
  const std::size_t usual = std::ranges::max_element(steps) - steps.begin();
  const auto rate_otherwise = (std::reduce(moves.begin(), moves.end()) - moves[usual]) /
                              (std::reduce(steps.begin(), steps.end()) - steps[usual]);
  if (counts.empty() || !(rate_otherwise > 0.25F + moves[usual] / steps[usual])) return absent;
  return 1 + nth_smallest(counts, (counts.size() - 1) * 99 / 100);
}

}  // namespace

void match_rates(const Dataset& data, Trained& trained) {
  Skill& skill = trained.skill;
  if (skill.choices.size() < 2) return;
  Rows folds(skill.choices.size());  // A bit for each that shows the choice.
  for (std::size_t index = 0; index < data.items.size(); ++index)
    folds[data.items[index].choice] |= 1U << data.fold(index);
  std::vector<Forecast> held_out =
      forecasts_of(data, [&](std::size_t fold) { return trained.trial_for(fold); });
  // A trial cannot be blamed for missing a choice that only its own fold shows.
  std::erase_if(held_out,
                [&](const Forecast& forecast) { return std::has_single_bit(folds[forecast.made]); });
  // Each instance is its own nearest, which would say nothing of its variety.
  const float voice = std::exchange(skill.voice, 0);
  const std::vector<Forecast> fitted = forecasts_of(data, [&](int) { return &skill; });
  skill.voice = voice;
  const bool of_entities =
      std::ranges::any_of(skill.choices, [](const Skill::Choice& choice) { return !choice.scorer.empty(); });
  if (!trained.needs_the_past)
    find_determined(fitted, data.passing() ? std::vector<Forecast>() : held_out, of_entities, skill.graph);
  // Where two choices of an amount meet they are nearly the same action, so a call between them says little.
  const bool hesitant = data.actuator.discrete() && !of_entities && find_hesitant(fitted, skill.graph);
  set_powers(fitted, belief_in(held_out, skill.choices.size()), skill.graph);
  for (Forecast& forecast : held_out) {
    if (skill.graph.nodes[forecast.node].determined) forecast.chances = forecast.shares;
  }
  // The whole model must at least take the passing chances that it was taught. The trials may then lower its
  // threshold further, unless they have each lost one of a mere handful of acts.
  const auto acts = std::ranges::count_if(fitted, [&](const Forecast& f) { return f.made != skill.idle; });
  if (data.passing()) set_biases(fitted, fitted, true, hesitant, skill);
  if (!data.passing() || acts >= 20) set_biases(fitted, held_out, data.passing(), hesitant, skill);
  skill.patience = patience_in(data, skill.tree.cells()[0].metric);
  double lead = 0;
  for (const Forecast& forecast : held_out) {
    if (forecast.current != nowhere && forecast.made != forecast.current)
      lead += forecast.chances[forecast.made] > 0.5F ? 1 : -2;
  }
  skill.timing.foreseen = lead > 0;
  for (Skill& trial : trained.trials) {
    trial.graph = skill.graph;
    trial.timing.foreseen = skill.timing.foreseen;
    for (std::size_t choice = 0; choice < skill.choices.size(); ++choice)
      trial.choices[choice].bias = skill.choices[choice].bias;
  }
}

}  // namespace understudy::learner
