
#include "learner/label/dataset.hpp"
namespace understudy::learner {
namespace {

constexpr std::uint32_t most_choices = 8;

/// Each category's mean, as the middle one of the folds'. So no fold can be told by its own instances.
Values means_by_category(const Dataset& data, const Sensor& sensor, const auto& value_of) {
  Matrix sums(sensor.categories.size(), fold_count);
  Matrix counts = sums;
  float sum = 0;
  float count = 1e-9F;
  for (std::size_t index = 0; index < data.items.size(); ++index) {
    const float category = data.examples[data.items[index].seen].situation[sensor.offset];
    const float value = value_of(index);
    if (std::isnan(category + value)) continue;
    sums[static_cast<std::size_t>(category)][data.fold(index)] += value;
    ++counts[static_cast<std::size_t>(category)][data.fold(index)];
    sum += value;
    ++count;
  }
  Values means;
  for (std::size_t category = 0; category < sums.rows(); ++category) {
    const std::span own = sums[category];
    std::ranges::transform(own, counts[category], own.begin(),
                           [&](float part, float rows) { return (part + sum / count) / (rows + 1); });
    std::ranges::sort(own);
    means.push_back(own[fold_count / 2]);
  }
  return means;
}

}  // namespace

Described<Relation> tendencies_of(const Dataset& data) {
  Described<Relation> all;
  const std::vector<Sensor>& sensors = data.examples.schema().sensors();
  for (std::uint32_t index = 0; index < sensors.size(); ++index) {
    const Sensor& sensor = sensors[index];
    if (sensor.categories.size() <= Recipe::most_category_flags) continue;
    const auto add = [&](const std::string& what, const auto& value_of) {
      const auto offset = static_cast<std::int32_t>(sensor.offset);
      all.push_back({{.measure = Relation::Measure::lookup,
                      .to = {offset, offset},
                      .table = means_by_category(data, sensor, value_of)},
                     {sensor.name + " as a sign of " + data.actuator.name + what, {index}}});
    };
    const auto choices = static_cast<std::uint32_t>(data.choices.size());
    // Of two choices, one says all.
    for (std::uint32_t choice = choices > 2 ? 0 : 1; choice < std::min(choices, most_choices); ++choice) {
      add(" #" + std::to_string(choice + 1),
          [&](std::size_t at) { return data.items[at].choice == choice ? 1.0F : 0.0F; });
    }
    if (!data.actuator.discrete()) add("", [&](std::size_t at) { return data.offsets[at][0]; });
  }
  return all;
}

}  // namespace understudy::learner
