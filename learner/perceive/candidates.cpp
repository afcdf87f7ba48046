#include "learner/perceive/candidates.hpp"

#include "learner/score/amount.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_numbers = 12;
constexpr std::size_t most_candidates = 800;
constexpr std::size_t most_remembered_values = 100;

std::vector<NamedSpot> numbers_of(const Schema& schema) {
  std::vector<NamedSpot> numbers;
  for (std::uint32_t index = 0; index < schema.sensors().size(); ++index) {
    const Sensor& sensor = schema.sensors()[index];
    const auto offset = static_cast<std::int32_t>(sensor.offset);
    if (sensor.scalar()) numbers.push_back({{offset, offset, sensor.turn()}, sensor.name, index});
  }
  return numbers;
}

class Relater {
 public:
  using enum Relation::Measure;

  explicit Relater(const Examples& examples)
      : examples_(examples),
        schema_(examples.schema()),
        spots_(examples.perception().spots()),
        places_(first_few(spots_.places)),
        origin_(places_[0]),
        headings_(headings_of(examples)) {}

  Described<Relation> all() && {
    for (const NamedSpot& heading : first_few(headings_)) relate_heading(heading);
    for (const NamedSpot& to : places_.subspan(1)) {
      for (const NamedSpot* from = places_.data(); from != &to; ++from) relate_places(*from, to);
      relate_to_lists(to, {.to = to.spot}, to.name);
    }
    for (const std::uint32_t list : first_few(spots_.lists)) {
      for (const std::uint32_t other : first_few(spots_.lists)) {
        if (other != list)
          add({widest, origin_.spot, {}, {}, 0, list, other},
              "clearest way to " + name_of(other) + " past " + name_of(list), {other, list});
      }
    }
    const std::vector<NamedSpot> numbers = numbers_of(schema_);
    for (const NamedSpot& to : first_few(numbers, most_numbers)) {
      for (const NamedSpot* from = numbers.data(); from != &to; ++from) {
        if (from->spot.turn + to.spot.turn == 0 && comparable(from->spot, to.spot))
          add({difference, from->spot, to.spot}, to.name + " less " + from->name,
              {to.channel, from->channel});
      }
    }
    return std::move(relations_);
  }

 private:
  const std::string& name_of(std::uint32_t sensor) const { return schema_.sensors()[sensor].name; }

  void add(const Relation& relation, std::string name, Rows sensors) {
    if (relations_.size() < most_candidates)
      relations_.emplace_back(relation, Description{std::move(name), std::move(sensors)});
  }

  /// Whether two numbers seem to be in the same units: their difference varies less than either does.
  bool comparable(Spot a, Spot b) const {
    Matrix values(0, 3);
    for (std::size_t row = 0; row < examples_.size(); row += stride_for(examples_.size(), 500)) {
      const float first = a.in(examples_[row].situation).x;
      const float second = b.in(examples_[row].situation).x;
      if (!std::isnan(first - second)) values.append(std::array{first, second, first - second});
    }
    const Values spreads = spreads_of(values);
    return spreads[2] < std::min(spreads[0], spreads[1]) * 1.2F;
  }

  void add_in_frame(Spot from, Spot to, const NamedSpot& heading, const std::string& name, Rows sensors) {
    sensors.push_back(heading.channel);
    add({along, from, to, heading.spot}, name + " along " + heading.name, sensors);
    add({across, from, to, heading.spot}, name + " across " + heading.name, sensors);
    add({facing, from, to, heading.spot}, name + " in line with " + heading.name, sensors);
    add({turn, from, to, heading.spot}, name + " left of " + heading.name, sensors);
  }

  void relate_heading(const NamedSpot& heading) {
    for (const NamedSpot& other : first_few(headings_)) {
      if (heading.spot.turn != 0 && other.spot.turn != 0 && other.channel < heading.channel)
        add_in_frame({}, other.spot, heading, other.name, {other.channel});
    }
    if (heading.spot.turn != 0 && schema_.sensors()[heading.channel].turn() == 0) {
      add({along, {}, heading.spot}, heading.name + " cosine", {heading.channel});
      add({across, {}, heading.spot}, heading.name + " sine", {heading.channel});
    }
    for (const NamedSpot& other : first_few(spots_.vectors)) {
      const bool placed = std::ranges::count(places_, other.spot, &NamedSpot::spot) > 0;
      if (!placed && (heading.spot.turn != 0 || other.channel < heading.channel))
        add_in_frame({}, other.spot, heading, other.name, {other.channel});
    }
    for (const std::uint32_t list : first_few(spots_.lists))
      add({nearest_ahead, origin_.spot, {}, heading.spot, 0, list},
          "nearest of " + name_of(list) + " along " + heading.name, {list, heading.channel});
  }

  void relate_places(const NamedSpot& from, const NamedSpot& to) {
    const bool own = &from == &origin_;
    const std::string name = own ? to.name : to.name + " from " + from.name;
    const Rows sensors = own ? Rows{to.channel} : Rows{to.channel, from.channel};
    if (!own || !schema_.sensors()[to.channel].anchor)
      add({distance, from.spot, to.spot}, name + " distance", sensors);
    if (!own) add({along, from.spot, to.spot}, name + " offset.x", sensors);
    if (!own) add({across, from.spot, to.spot}, name + " offset.y", sensors);
    // Where the agent's own position is not named, it could be any of them.
    if (!own && origin_.spot) return;
    for (const NamedSpot& heading : first_few(headings_)) {
      if (heading.spot == from.spot || heading.spot == to.spot) continue;
      add_in_frame(from.spot, to.spot, heading, name, sensors);
      relate_path(from, to, heading, name);
    }
  }

  /// If `heading` is the velocity of `to`, where that is going.
  void relate_path(const NamedSpot& from, const NamedSpot& to, const NamedSpot& heading,
                   const std::string& name) {
    const auto [likeness, move] = drift_of(
        examples_, to.spot, [&](const Example& example) { return heading.spot.in(example.situation); });
    if (likeness < least_drift) return;
    const Rows sensors{to.channel, heading.channel};
    add({crossing_x, from.spot, to.spot, heading.spot}, name + " crossing.x", sensors);
    add({crossing_y, from.spot, to.spot, heading.spot}, name + " crossing.y", sensors);
    for (const auto& [beats, when] : {std::pair{2, " soon"}, {5, " later"}, {12, " much later"}}) {
      Relation ahead{distance, from.spot, to.spot, heading.spot,
                     move * static_cast<float>(beats) * examples_.beat()};
      for (const auto& [measure, what] :
           {std::pair{distance, " distance"}, {along, " offset.x"}, {across, " offset.y"}}) {
        ahead.measure = measure;
        add(ahead, name + when + what, sensors);
      }
      if (&from == &origin_) relate_to_lists(to, ahead, name + when);
    }
    for (const std::uint32_t list : first_few(spots_.lists))
      add({path_lead, from.spot, to.spot, heading.spot, 0, list},
          "lead over " + name_of(list) + " to the path of " + name, {to.channel, heading.channel, list});
  }

  void relate_to_lists(const NamedSpot& to, Relation relation, const std::string& name) {
    relation.from = origin_.spot;
    for (const std::uint32_t list : first_few(spots_.lists)) {
      relation.list = list;
      for (const auto& [measure, start, middle] : {std::tuple{nearest, "nearest of ", " to "},
                                                   {lead, "lead over ", " to "},
                                                   {clearance, "clearance past ", " to "}}) {
        relation.measure = measure;
        add(relation, start + name_of(list) + middle + name, {to.channel, list});
      }
    }
  }

  const Examples& examples_;
  const Schema& schema_;
  const Spots& spots_;
  std::span<const NamedSpot> places_;
  const NamedSpot& origin_;
  std::vector<NamedSpot> headings_;
  Described<Relation> relations_;
};

}  // namespace

std::uint32_t ground_axis(const Schema& schema, const Episodes& episodes) {
  const auto solid = std::ranges::find_if(
      schema.sensors(), [](const Sensor& s) { return s.anchor && s.size == 3 && !s.optional; });
  if (solid == schema.sensors().end()) return 1;
  Matrix places(0, 3);
  for (const auto& episode : episodes) {
    for (const Sample& sample : episode->samples) places.append(solid->in(sample.situation));
  }
  const Values spreads = spreads_of(places);
  return spreads[2] > spreads[1] ? 2 : 1;
}

std::vector<NamedSpot> headings_of(const Examples& examples) {
  std::vector<NamedSpot> headings;
  for (NamedSpot& number : numbers_of(examples.schema())) {
    float lowest = absent;
    float highest = absent;
    for (std::size_t row = 0; row < examples.size(); row += stride_for(examples.size(), 5000)) {
      lowest = std::fmin(lowest, examples[row].situation[number.spot.x]);
      highest = std::fmax(highest, examples[row].situation[number.spot.x]);
    }
    if (number.spot.turn == 0) number.spot.turn = full_turn(lowest, highest);
    if (number.spot.turn != 0) headings.push_back(number);
  }
  headings.resize(std::min(headings.size(), most_things / 2));
  std::ranges::copy(examples.perception().spots().vectors, std::back_inserter(headings));
  return headings;
}

Described<Relation> candidate_relations(const Examples& examples) {
  return Relater(examples).all();
}

Described<Recollection> candidate_recollections(const Examples& examples) {
  using enum Recollection::Kind;
  const Schema& schema = examples.schema();
  const float beat = examples.beat();
  const float longest = 30 * beat;
  Described<Recollection> all;
  for (std::uint32_t index = 0; index < schema.sensors().size(); ++index) {
    const Sensor& sensor = schema.sensors()[index];
    for (std::uint32_t value = sensor.offset;
         value < std::min<std::size_t>(sensor.offset + sensor.size, most_remembered_values); ++value) {
      const std::string name =
          sensor.size == 1 ? sensor.name : sensor.name + "[" + std::to_string(value - sensor.offset) + "]";
      all.push_back({{since, false, value, longest}, {name + " time unchanged", {index}}});
      if (sensor.kind == Kind::category || sensor.turn() != 0) continue;
      all.push_back({{change, false, value, beat}, {name + " change", {index}}});
      all.push_back({{lately, false, value, 2 * beat}, {name + " just now", {index}}});
      all.push_back({{lately, false, value, 8 * beat}, {name + " lately", {index}}});
    }
  }
  for (const Actuator& actuator : first_few(schema.actuators(), 4 * most_things)) {
    all.push_back({{since, true, actuator.offset, longest}, {actuator.name + " time unchanged"}});
    if (actuator.kind == Kind::point) {
      const auto index = static_cast<std::uint32_t>(&actuator - schema.actuators().data());
      all.push_back({{remaining, true, index}, {actuator.name + " distance left"}});
    }
    if (actuator.size == 1)
      all.push_back({{lately, true, actuator.offset, 2 * beat}, {actuator.name + " just now"}});
  }
  return all;
}

}  // namespace understudy::learner
