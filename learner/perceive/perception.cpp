#include "learner/perceive/perception.hpp"

#include <limits>
#include <numeric>

#include "learner/perceive/crowding.hpp"

namespace understudy::learner {
namespace {

/// An entity is related to this many places and lists at most.
constexpr std::size_t most_related = 4;

}  // namespace

Perception::Perception(Schema schema, std::uint32_t second_axis)
    : layout_(std::move(schema)),
      second_axis_(second_axis),
      spots_(Spots::of(layout_.schema(), second_axis)),
      no_action_(layout_.schema().action_size(), absent) {}

Perception Perception::bare(Schema schema) {
  Perception perception(std::move(schema));
  perception.set_stand_ins(Values(perception.size()));
  return perception;
}

std::vector<std::uint32_t> Perception::past_features() const {
  std::vector<std::uint32_t> features(recollections_.size());
  std::iota(features.begin(), features.end(), present_size());
  return features;
}

const Description& Perception::description(std::size_t feature) const {
  return feature < layout_.size() ? layout_.descriptions()[feature] : descriptions_[feature - layout_.size()];
}

void Perception::add(const Relation& relation, Description description) {
  descriptions_.insert(descriptions_.begin() + std::ssize(relations_), std::move(description));
  relations_.push_back(relation);
}

void Perception::add(const Recollection& recollection, Description description) {
  descriptions_.push_back(std::move(description));
  recollections_.push_back(recollection);
}

void Perception::perceive(ValueView situation, ValueView last_action, float steps, Memory& memory,
                          Percept& percept) const {
  percept.row.resize(size());
  percept.features.resize(layout_.size());
  float* const row = percept.row.data();
  layout_.extract(situation, {row, layout_.size()}, percept.order);
  float* next = row + layout_.size();
  Surroundings around(schema(), second_axis_, situation);
  for (const Relation& relation : relations_) *next++ = relation.in(around);
  for (std::size_t at = 0; at < recollections_.size(); ++at)
    *next++ = recollections_[at].advance(memory[at], layout_, situation, last_action, steps);
  widely([&] {
    std::transform(row, row + layout_.size(), percept.features.begin(),
                   [](float value) { return std::isnan(value) ? 0 : value; });
    std::transform(stand_ins_.begin(), stand_ins_.end(), row, row, [](float stand_in, float value) {
      return either(std::abs(value) <= std::numeric_limits<float>::max(), value, stand_in);
    });
  });
}

void Perception::perceive(ValueView situation, Percept& percept) const {
  Memory blank;
  perceive(situation, no_action_, 1, blank, percept);
}

std::span<const NamedSpot> Perception::landmarks() const {
  return std::span(spots_.places).subspan(1, std::min(most_related, spots_.places.size() - 1));
}

std::span<const std::uint32_t> Perception::crowds() const {
  return std::span(spots_.lists).last(std::min(most_related, spots_.lists.size()));
}

void Perception::describe(std::uint32_t list, ValueView situation, Values& rows,
                          std::vector<std::uint32_t>& order) const {
  const Sensor& sensor = schema().sensors()[list];
  const EntityRows entities = schema().rows(sensor, situation);
  const std::size_t width = entity_size(list);
  rows.assign(entities.size() * width, 0);
  layout_.write_entities(sensor, entities, situation, width, rows);
  layout_.rank(sensor, situation, order);
  for (std::size_t rank = 0; rank < order.size(); ++rank)
    rows[(order[rank] + 1) * width - 1] = static_cast<float>(rank);
  if (place_field(sensor) == nullptr) return;

  const Vec origin = spots_.places[0].spot.in(situation);
  Surroundings around(schema(), second_axis_, situation);
  const Crowd own = around.crowd(list, origin);
  std::size_t column = layout_.entity_size(sensor);
  const auto put = [&](std::size_t entity, float first, float second) {
    rows[entity * width + column] = std::isfinite(first) ? first : 0;
    rows[entity * width + column + 1] = std::isfinite(second) ? second : 0;
  };
  for (const NamedSpot& landmark : landmarks()) {
    const Vec mark = landmark.spot.in(situation);
    for (std::size_t entity = 0; entity < own.size(); ++entity) {
      const float distance = (mark - own[entity]).length();
      put(entity, distance, (mark - origin).length() - distance);
    }
    column += 2;
  }
  for (const std::uint32_t other : crowds()) {
    const Crowd crowd = around.crowd(other, origin);
    widely([&] {
      SeveralPlaces some;
      for (std::size_t first = 0, count = 0; first < own.size(); first += count) {
        count = some.fill(first, own.size(), [&](std::size_t entity) { return own[entity]; });
        const auto nearest = some.nearest(crowd);
        const auto clearance = some.clearance(origin, crowd);
        for (std::size_t at = 0; at < count; ++at) put(first + at, nearest[at], clearance[at]);
      }
    });
    column += 2;
  }
}

std::size_t Perception::entity_size(std::uint32_t list) const {
  const Sensor& sensor = schema().sensors()[list];
  return layout_.entity_size(sensor) + 1 +
         (place_field(sensor) == nullptr ? 0 : 2 * (landmarks().size() + crowds().size()));
}

bool Perception::restore(const Schema& schema) {
  layout_ = Features(schema);
  spots_ = Spots::of(schema, second_axis_);
  no_action_.assign(schema.action_size(), absent);
  const auto readable = [&](const Recollection& r) {
    if (r.kind == Recollection::Kind::remaining)
      return r.value < schema.actuators().size() && schema.actuators()[r.value].kind == Kind::point;
    return r.value < (r.of_action ? schema.action_size() : schema.fixed_size());
  };
  const auto of_sensors = [&](const Description& d) {
    return std::ranges::all_of(d.sensors,
                               [&](std::uint32_t sensor) { return sensor < schema.sensors().size(); });
  };
  return second_axis_ >= 1 && relations_.size() <= most_relations &&
         recollections_.size() <= most_recollections && stand_ins_.size() == size() &&
         descriptions_.size() == size() - layout_.size() && std::ranges::all_of(descriptions_, of_sensors) &&
         std::ranges::all_of(recollections_, readable) &&
         std::ranges::all_of(relations_, [&](const Relation& relation) { return relation.sound(schema); });
}

}  // namespace understudy::learner
