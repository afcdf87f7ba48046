#include "learner/perceive/features.hpp"

#include <algorithm>
#include <numeric>

namespace understudy::learner {
namespace {

constexpr Place zeros{};

float or_zero(float value) {
  return std::isnan(value) ? 0 : value;
}

void fill_blanks(std::span<float> features, float blank) {
  for (float& value : features) value = std::isnan(value) ? blank : value;
}

Place padded(ValueView origin) {
  return {origin[0], origin[1], origin.size() > 2 ? origin[2] : 0};
}

float length_from(ValueView position, const Place& origin) {
  return position.size() == 2 ? learner::length_from<2>(position.data(), origin)
                              : learner::length_from<3>(position.data(), origin);
}

}  // namespace

[[gnu::cold]] Features::Features(Schema schema)
    : schema_(std::move(schema)),
      origin_(schema_.sensor(schema_.spec().origin)),
      recipe_({.offsets = origin_ != nullptr, .bearings = true}),
      list_at_(schema_.fixed_size()) {
  for (std::uint32_t index = 0; index < schema_.sensors().size(); ++index) {
    const Sensor& sensor = schema_.sensors()[index];
    const auto describe = [&](const std::string& start, const std::vector<std::string>& endings) {
      for (const std::string& ending : endings) descriptions_.push_back({start + ending, {index}});
    };
    describe(sensor.name + (sensor.kind == Kind::entities ? " count" : ""),
             recipe_.add(sensor, &sensor == origin_));
    if (sensor.kind != Kind::entities) continue;

    list_at_[sensor.offset] = static_cast<std::uint32_t>(lists_.size());
    List& list = lists_.emplace_back(
        List{&sensor, place_field(sensor), recipe_.size(), Recipe({.offsets = origin_ != nullptr})});
    std::vector<std::string> endings;
    for (const Sensor& field : sensor.fields) {
      for (const std::string& ending : list.recipe.add(field, false))
        endings.push_back(" " + field.name + ending);
    }
    for (std::uint32_t place = 1; place <= sensor.nearest; ++place)
      describe(sensor.name + " #" + std::to_string(place), endings);
    recipe_.skip(sensor.nearest * list.recipe.size());
  }
}

ValueView Features::origin(ValueView situation) const {
  return origin_ != nullptr ? origin_->in(situation) : zeros;
}

float Features::distance_to(ValueView point, ValueView situation) const {
  return length_from(point, padded(origin(situation)));
}

void Features::extract(ValueView situation, std::span<float> features,
                       std::vector<std::uint32_t>& order) const {
  std::ranges::fill(features, 0);
  const Place own_place = padded(origin(situation));
  recipe_.follow(situation.data(), own_place, features.data());
  for (const List& list : lists_) {
    const std::size_t nearest = list.sensor->nearest;
    if (nearest == 0) continue;
    const EntityRows rows = schema_.rows(*list.sensor, situation);
    rank(list, rows, own_place, order);
    float* next = features.data() + list.first;
    for (std::size_t place = 0; place < nearest; ++place, next += list.recipe.size()) {
      if (place < order.size()) {
        list.recipe.follow(rows[order[place]].data(), own_place, next);
      } else {
        std::fill_n(next, list.recipe.size(), absent);
      }
    }
  }
}

void Features::extract_plain(ValueView situation, Values& features, std::vector<std::uint32_t>& order) const {
  features.resize(size());
  extract(situation, features, order);
  fill_blanks(features, 0);
}

void Features::append_entity(const Sensor& list, ValueView entity, ValueView situation,
                             Values& features) const {
  const std::size_t start = features.size();
  features.resize(start + entity_size(list));
  write_entities(list, {entity, entity.size(), 1}, situation, 0, std::span(features).subspan(start));
}

void Features::write_entities(const Sensor& list, const EntityRows& entities, ValueView situation,
                              std::size_t width, std::span<float> rows) const {
  const Place own_place = padded(origin(situation));
  for (std::size_t entity = 0; entity < entities.size(); ++entity)
    list_of(list).recipe.follow(entities[entity].data(), own_place, rows.data() + entity * width);
  fill_blanks(rows, 0);
}

void Features::rank(const Sensor& list, ValueView situation, std::vector<std::uint32_t>& order) const {
  rank(list_of(list), schema_.rows(list, situation), padded(origin(situation)), order);
}

void Features::rank(const List& list, const EntityRows& rows, const Place& origin,
                    std::vector<std::uint32_t>& order) {
  const Sensor* place = list.place;
  const Place from = place != nullptr && place->anchor ? origin : zeros;
  const auto measure = [&](std::size_t row) {
    return place == nullptr ? 0 : or_zero(length_from(place->in(rows[row]), from));
  };
  order.resize(rows.size());
  std::array<float, 64> measured;
  for (std::size_t row = 0; row < std::min(rows.size(), measured.size()); ++row) measured[row] = measure(row);
  // A few are ranked by counting, which has no branches to mispredict. Ties leave a gap, and need the sort.
  if (rows.size() <= 16) {
    unsigned taken = 0;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      unsigned nearer = 0;
      for (std::size_t other = 0; other < rows.size(); ++other)
        nearer += measured[other] < measured[row] ? 1 : 0;
      order[nearer] = row;
      taken |= 1U << nearer;
    }
    if (taken + 1 == 1U << rows.size()) return;
  }
  std::iota(order.begin(), order.end(), 0);
  const auto reach = [&](std::uint32_t row) { return row < measured.size() ? measured[row] : measure(row); };
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    if (const float gap = reach(a) - reach(b); gap != 0 && !std::isnan(gap)) return gap < 0;
    return std::ranges::lexicographical_compare(rows[a], rows[b], {}, or_zero, or_zero);
  });
}

}  // namespace understudy::learner
