#include "learner/tail.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>

#include <Eigen/Core>

namespace understudy::learner {
namespace {

/// The views that a decision searches at most, for each actuator and group.
constexpr std::array<std::size_t, 3> most_searched{512, 384, 128};

using Leading = Eigen::Array<float, Metric::dimensions, 1>;

Metric::Point leading(const Skill& skill, ValueView features) {
  Metric::Point point{};
  if (!skill.empty()) {
    std::ranges::transform(skill.tree.cells().front().metric.features, point.begin(),
                           [&](std::uint32_t feature) { return features[feature]; });
  }
  return point;
}

}  // namespace

Tail::Entry Tail::entry_for(std::shared_ptr<const Spell> spell, Sample sample,
                            const std::optional<Mirror>& mirror) {
  std::vector<View> views(mirror ? 2 : 1);
  views[0] = {sample.situation, sample.action};
  if (mirror) {
    mirror->reflect_situation(sample.situation, views[1].situation);
    mirror->reflect_action(sample.action, views[1].action);
  }
  return {std::move(spell), std::move(sample), std::move(views)};
}

void Tail::add(std::shared_ptr<const Entry> entry, const Fit& fit) {
  keys_.resize(fit.skills.size() * (fit.shipped ? 2 : 1));
  add_keys(*entry, fit, 0);
  if (fit.shipped) add_keys(*entry, *fit.shipped, fit.skills.size());
  entries.push_back(std::move(entry));
}

void Tail::add_keys(const Entry& entry, const Fit& fit, std::size_t first) {
  const Schema& schema = fit.schema();
  const Sample& sample = entry.sample;
  const Group group = sample.correction                                                 ? corrections
                      : fit.coverage.judge(schema, sample.situation).familiarity > 0.5F ? routine
                                                                                        : novel;
  const auto number = static_cast<std::uint32_t>(entries.size());
  Percept percept;
  for (const View& view : std::views::reverse(entry.views)) {
    fit.perception.perceive(view.situation, percept);
    const auto row = std::make_shared<const Values>(percept.row);
    for (std::size_t actuator = 0; actuator < fit.skills.size(); ++actuator) {
      if (sample.weight <= 0 || !schema.available(schema.actuators()[actuator], view.situation)) continue;
      SharedList<Key>& keys = keys_[first + actuator][group];
      // No two actuators are thinned on the same tick, as a rule.
      if (keys.size() >= most_searched[group] + 2 * (actuator % 64)) thin(keys);
      keys.push_back({leading(fit.skills[actuator], *row), number, &entry, &view, row});
    }
  }
}

// It keeps the latest quarter, and two thirds of the others. Ranks by the golden ratio spread those evenly.
void Tail::thin(SharedList<Key>& keys) {
  const auto rank = [](const Key& key) { return key.number * 2'654'435'769U; };
  const std::span<const Key> older(keys.begin(), keys.size() * 3 / 4);
  std::vector<std::uint32_t> ranks(older.size());
  std::ranges::transform(older, ranks.begin(), rank);
  const std::uint32_t bar = nth_smallest(ranks, ranks.size() * 2 / 3);
  std::vector<Key> kept;
  kept.reserve(keys.size());
  std::ranges::copy_if(older, std::back_inserter(kept), [&](const Key& key) { return rank(key) < bar; });
  kept.insert(kept.end(), keys.begin() + older.size(), keys.end());
  keys = {std::move(kept), keys.size()};
}

std::optional<Tail::Match> Tail::overruling(std::size_t actuator, const Skill& skill, const Query& query,
                                            const Voting& voting, bool familiar) const {
  if (entries.empty()) return std::nullopt;
  float reach = skill.empty() ? std::numeric_limits<float>::infinity()
                : familiar    ? same_situation
                              : 2 * close_situation;
  const Metric::Point here = leading(skill, query.features);
  const Metric::Point scales = leading(skill, skill.scales);
  const bool known = !skill.empty() && familiar && voting.evidence.nearest() <= same_situation;
  const Key* best = nullptr;
  for (const SharedList<Key>& keys : std::span(keys_[actuator]).first(known ? 1 : keys_[actuator].size())) {
    for (const Key& key : std::views::reverse(keys)) {
      // Of two equally near, the later stands. A correction stands against older samples however near.
      const bool older = best != nullptr && key.number <= best->number;
      if (older && &keys != keys_[actuator].data() && best->entry->sample.correction &&
          reach <= same_situation)
        break;
      const float least =
          ((Leading(here.data()) - Leading(key.features.data())) * Leading(scales.data())).square().sum();
      if (least > 1.001F * reach * reach) continue;
      const float gap = scaled_distance(query.features, *key.row, skill.scales);
      if (gap > reach || (older && gap >= reach)) continue;
      best = &key;
      reach = gap;
    }
  }
  return best != nullptr ? std::optional(Match{best->entry, best->view, reach}) : std::nullopt;
}

Episodes Tail::added_to(Episodes episodes, std::size_t first) const {
  EpisodeJoiner all(std::move(episodes));
  for (std::size_t at = first; at < entries.size(); ++at)
    all.samples_of(entries[at]->spell->heading).push_back(entries[at]->sample);
  return all.take();
}

Episodes Tail::teaching(const Fit& fit) const {
  if (forgetting) return added_to(forgetting->remaining, forgetting->entries);
  return added_to(store ? store->episodes() : fit.episodes);
}

std::size_t Tail::sample_count(const Fit& fit) const {
  if (forgetting) return entries.size() + forgetting->samples - forgetting->entries;
  return entries.size() + (store ? store->sample_count() : fit.sample_count);
}

std::size_t Tail::forget(const Fit& fit, const Selection& selection) {
  Forgetting next{.hidden = forgetting ? forgetting->hidden : std::vector<bool>(fit.sources.size())};
  for (const auto& episode : teaching(fit)) {
    if (!selection.names(*episode)) {
      next.remaining.push_back(episode);
      continue;
    }
    for (Episode& part : without_span(*episode, selection.from, selection.to))
      next.remaining.push_back(std::make_shared<Episode>(std::move(part)));
  }
  next.samples = count_samples(next.remaining);
  const std::size_t gone = sample_count(fit) - next.samples;
  if (gone == 0) return 0;

  for (std::size_t example = 0; example < fit.sources.size(); ++example) {
    const Source& source = fit.sources[example];
    if (selection.holds(*fit.episodes[source.episode], fit.sample(source))) next.hidden[example] = true;
  }
  keys_.clear();
  for (const auto& entry : std::exchange(entries, {})) {
    if (!selection.holds(entry->spell->heading, entry->sample)) add(entry, fit);
  }
  next.entries = entries.size();
  forgetting = std::make_shared<const Forgetting>(std::move(next));
  return gone;
}

void repeat(const Tail::Match& match, const Query& query, Voting& voting, std::span<float> value) {
  const Schema& schema = query.schema();
  const Actuator& actuator = query.actuator;
  const ValueView shown = actuator.in(match.view->action);
  std::ranges::copy(shown, value.begin());
  if ((actuator.kind != Kind::point && actuator.kind != Kind::target) || same_values(shown, actuator.rest))
    return;
  if (actuator.kind == Kind::target) value[0] = no_target;

  const FrameTransform then(query.perception.layout(), actuator, match.view->situation);
  constexpr std::array<float, 3> zero{};
  std::array<float, 3> offset{};
  float least = std::numeric_limits<float>::infinity();
  for (Frame frame{0}; frame.sensor < static_cast<std::int32_t>(schema.sensors().size()); ++frame.sensor) {
    const Sensor& sensor = schema.sensors()[frame.sensor];
    if (!can_anchor(schema, sensor, actuator)) continue;
    std::int32_t entity = then.entity_aimed_at(frame, shown);
    if (!then.to_offset(frame, entity, shown, offset) || !(distance(offset, zero) < least)) continue;
    if (entity != none) {
      query.perception.layout().rank(sensor, match.view->situation, voting.order);
      const std::size_t rank = std::ranges::find(voting.order, entity) - voting.order.begin();
      query.perception.layout().rank(sensor, query.situation, voting.order);
      if (rank >= voting.order.size()) continue;
      entity = static_cast<std::int32_t>(voting.order[rank]);
    }
    if (query.transform().to_value(frame, entity, offset, value)) least = distance(offset, zero);
  }
}

}  // namespace understudy::learner
