#include "learner/perceive/perception.hpp"

#include <limits>
#include <numeric>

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
  Values& row = percept.row;
  layout_.extract(situation, row, percept.order, absent);
  percept.features.resize(row.size());
  std::ranges::transform(row, percept.features.begin(),
                         [](float value) { return std::isnan(value) ? 0 : value; });
  for (const Relation& relation : relations_) row.push_back(relation.of(schema(), second_axis_, situation));
  for (std::size_t at = 0; at < recollections_.size(); ++at)
    row.push_back(recollections_[at].advance(memory[at], layout_, situation, last_action, steps));
  for (std::size_t at = 0; at < stand_ins_.size(); ++at) {
    // Reading both first lets the compiler take several at once.
    const float value = row[at];
    const float stand_in = stand_ins_[at];
    row[at] = std::abs(value) <= std::numeric_limits<float>::max() ? value : stand_in;
  }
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

void Perception::append_entity(std::uint32_t list, std::int32_t entity, ValueView situation,
                               Values& features) const {
  const Sensor& sensor = schema().sensors()[list];
  layout_.append_entity(sensor, schema().rows(sensor, situation)[entity], situation, features);
  if (place_field(sensor) == nullptr) return;
  const auto append = [&](float value) { features.push_back(std::isfinite(value) ? value : 0); };
  const Vec origin = spots_.places[0].spot.in(situation);
  const Vec place = Crowd(schema(), list, second_axis_, origin, situation)[entity];
  for (const NamedSpot& landmark : landmarks()) {
    const Vec mark = landmark.spot.in(situation);
    append((mark - place).length());
    append((mark - origin).length() - (mark - place).length());
  }
  for (const std::uint32_t other : crowds()) {
    const Crowd crowd(schema(), other, second_axis_, origin, situation);
    append(nearest_to(place, crowd));
    append(clearance(origin, place, crowd));
  }
}

std::size_t Perception::entity_size(std::uint32_t list) const {
  const Sensor& sensor = schema().sensors()[list];
  return layout_.entity_size(sensor) +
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
