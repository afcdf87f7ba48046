#include "learner/tail.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <ranges>
#include <utility>

namespace understudy::learner {
namespace {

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
  const Schema& schema = fit.perception.schema();
  keys_.resize(fit.skills.size());
  for (const View& view : std::views::reverse(entry->views)) {
    Percept percept;
    fit.perception.perceive(view.situation, percept);
    const auto row = std::make_shared<const Values>(std::move(percept.row));
    for (std::size_t actuator = 0; actuator < keys_.size(); ++actuator) {
      if (entry->sample.weight > 0 && schema.available(schema.actuators()[actuator], view.situation))
        keys_[actuator].push_back({leading(fit.skills[actuator], *row), entry.get(), &view, row});
    }
  }
  entries.push_back(std::move(entry));
}

std::optional<Tail::Match> Tail::overruling(std::size_t actuator, const Skill& skill,
                                            const Question& question, const Ballot& ballot,
                                            bool familiar) const {
  if (entries.empty()) return std::nullopt;
  float reach = skill.empty() ? std::numeric_limits<float>::infinity()
                : familiar    ? same_situation
                              : 2 * close_situation;
  const Metric::Point here = leading(skill, question.features);
  const Metric::Point scales = leading(skill, skill.scales);
  const bool known = !skill.empty() && familiar && ballot.evidence.nearest() <= same_situation;
  std::optional<Match> best;
  // Newest first, so that of two equally near the later one stands.
  for (const auto& [features, entry, view, row] : std::views::reverse(keys_[actuator])) {
    if (known && !entry->sample.correction) continue;
    float least = 0;
    for (std::size_t axis = 0; axis < here.size(); ++axis) {
      const float part = (here[axis] - features[axis]) * scales[axis];
      least += part * part;
    }
    if (least > 1.001F * reach * reach) continue;
    const float gap = scaled_distance(question.features, *row, skill.scales);
    if (gap > reach || (best && gap >= best->distance)) continue;
    // A correction stands against the older samples around it, however near they are.
    if (best && best->entry->sample.correction && !entry->sample.correction &&
        best->distance <= same_situation)
      continue;
    best = Match{entry, view, gap};
    reach = gap;
  }
  return best;
}

Episodes Tail::added_to(Episodes episodes, std::size_t first) const {
  std::map<const Episode*, std::shared_ptr<Episode>> growing;
  for (const auto& entry : entries | std::views::drop(first)) {
    const Episode& heading = entry->spell->heading;
    std::shared_ptr<Episode>& episode = growing[&heading];
    if (!episode) {
      const auto earlier = std::ranges::find_if(episodes, [&](const auto& other) {
        return other->recording == heading.recording &&
               other->id.substr(0, other->id.rfind('@')) == heading.id && other->ending == Ending::unfinished;
      });
      episode = std::make_shared<Episode>(earlier != episodes.end() ? **earlier : heading);
      (earlier != episodes.end() ? *earlier : episodes.emplace_back()) = episode;
    }
    episode->samples.push_back(entry->sample);
  }
  return episodes;
}

Episodes Tail::teaching(const Fit& fit) const {
  return forgetting ? added_to(forgetting->remaining, forgetting->entries) : added_to(fit.episodes);
}

std::size_t Tail::sample_count(const Fit& fit) const {
  return entries.size() + (forgetting ? forgetting->samples - forgetting->entries : fit.sample_count);
}

Tail Tail::without_first(std::size_t count, const Fit& fit) const {
  Tail rest;
  for (const auto& entry : entries | std::views::drop(count)) rest.add(entry, fit);
  return rest;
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

void repeat(const Tail::Match& match, const Question& question, Ballot& ballot, std::span<float> value) {
  const Schema& schema = question.perception.schema();
  const Actuator& actuator = question.actuator;
  const ValueView shown = actuator.in(match.view->action);
  std::ranges::copy(shown, value.begin());
  if ((actuator.kind != Kind::point && actuator.kind != Kind::target) || same_values(shown, actuator.rest))
    return;
  if (actuator.kind == Kind::target) value[0] = no_target;

  const Stage then(question.perception.layout(), actuator, match.view->situation);
  const Stage now(question.perception.layout(), actuator, question.situation);
  constexpr std::array<float, 3> zero{};
  std::array<float, 3> offset{};
  float least = std::numeric_limits<float>::infinity();
  for (Frame frame{0}; frame.sensor < static_cast<std::int32_t>(schema.sensors().size()); ++frame.sensor) {
    const Sensor& sensor = schema.sensors()[frame.sensor];
    if (!can_anchor(schema, sensor, actuator)) continue;
    std::int32_t entity = then.entity_aimed_at(frame, shown);
    if (!then.to_offset(frame, entity, shown, offset) || !(distance(offset, zero) < least)) continue;
    if (entity != none) {
      question.perception.layout().rank(sensor, match.view->situation, ballot.order);
      const std::size_t rank = std::ranges::find(ballot.order, entity) - ballot.order.begin();
      question.perception.layout().rank(sensor, question.situation, ballot.order);
      if (rank >= ballot.order.size()) continue;
      entity = static_cast<std::int32_t>(ballot.order[rank]);
    }
    if (now.to_value(frame, entity, offset, value)) least = distance(offset, zero);
  }
}

}  // namespace understudy::learner
