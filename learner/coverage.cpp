#include "learner/coverage.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "learner/knob.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t cells_an_axis = 32;
/// The gap, in cells, that stands for a flag or category that was never seen.
constexpr float unseen = 4;

/// Where a value falls on an axis, in cells from its start.
float place_on(const auto& axis, ValueView situation) {
  return axis.cells == 1 ? 0 : (situation[axis.value] - axis.lowest) / axis.cell_size;
}

std::size_t cell_on(const auto& axis, float place) {
  return static_cast<std::size_t>(std::clamp(place, 0.0F, static_cast<float>(axis.cells - 1)));
}

}  // namespace

void Coverage::Patch::fill(const Examples& examples, const auto& wanted) {
  gaps.assign(std::size_t{x.cells} * y.cells, cells_an_axis);
  for (std::size_t row = 0; row < examples.size(); ++row) {
    const float across = place_on(x, examples[row].situation);
    if (!wanted(examples[row]) || std::isnan(across)) continue;
    gaps[cell_on(y, place_on(y, examples[row].situation)) * x.cells + cell_on(x, across)] = 0;
  }
  // Two sweeps spread the distance from the visited cells, counted along the axes.
  const std::size_t count = gaps.size();
  for (int sweep = 0; sweep < 2; ++sweep, std::ranges::reverse(gaps)) {
    for (std::size_t cell = 0; cell < count; ++cell) {
      if (cell % x.cells > 0) gaps[cell] = std::min(gaps[cell], gaps[cell - 1] + 1);
      if (cell >= x.cells) gaps[cell] = std::min(gaps[cell], gaps[cell - x.cells] + 1);
    }
  }
}

float Coverage::Patch::gap(ValueView situation) const {
  const float across = place_on(x, situation);
  const float down = place_on(y, situation);
  if (std::isnan(across) || std::isnan(down)) return 0;
  const auto beyond = [](float place, const Axis& axis) {
    return std::max({0.0F, -place, place - static_cast<float>(axis.cells)});
  };
  return gaps[cell_on(y, down) * x.cells + cell_on(x, across)] + beyond(across, x) + beyond(down, y);
}

Coverage Coverage::measure(const Examples& examples, const Values& relevance) {
  const Features& layout = examples.layout();
  const auto axis_over = [&](std::uint32_t value) {
    float lowest = std::numeric_limits<float>::max();
    float highest = -lowest;
    for (std::size_t row = 0; row < examples.size(); ++row) {
      lowest = std::fmin(lowest, examples[row].situation[value]);
      highest = std::fmax(highest, examples[row].situation[value]);
    }
    if (lowest > highest) lowest = highest = 0;
    // A value that never changed has no scale of its own.
    const float range = highest > lowest ? highest - lowest : std::max(1.0F, std::abs(lowest));
    return Patch::Axis{value, cells_an_axis, lowest, range / cells_an_axis};
  };

  Coverage coverage;
  std::size_t feature = 0;
  for (std::uint32_t index = 0; index < layout.schema().sensors().size(); ++index) {
    const Sensor& sensor = layout.schema().sensors()[index];
    const std::size_t first = feature;
    while (feature < layout.size() && layout.descriptions()[feature].sensor == index) ++feature;
    if (sensor.kind == Kind::entities || examples.size() == 0) continue;
    const float weight = *std::max_element(&relevance[first], &relevance[feature - 1] + 1);
    for (std::uint32_t part = sensor.kind == Kind::vector ? 1 : 0; part < sensor.size; ++part) {
      Patch patch{.sensor = index, .x = axis_over(sensor.offset + part), .weight = weight};
      if (sensor.kind == Kind::vector) patch.y = axis_over(sensor.offset);
      if (sensor.kind == Kind::array) patch.weight = relevance[feature - sensor.size + part];
      const bool discrete = sensor.kind == Kind::flag || sensor.kind == Kind::category;
      if (discrete)
        patch.x = {sensor.offset,
                   static_cast<std::uint32_t>(std::max<std::size_t>(2, sensor.categories.size())), 0, 1};
      if (patch.weight == 0) continue;

      Values held_out;
      for (int fold = 0; fold < 2 && !discrete; ++fold) {
        patch.fill(examples, [&](const Example& example) { return example.fold != fold; });
        for (std::size_t row = 0; row < examples.size(); row += stride_for(examples.size(), 10'000)) {
          if (examples[row].fold == fold) held_out.push_back(patch.gap(examples[row].situation));
        }
      }
      std::ranges::sort(held_out);
      if (!held_out.empty())
        patch.allowance = std::min(held_out[held_out.size() * 98 / 100], cells_an_axis / 4.0F);
      patch.fill(examples, [](const Example&) { return true; });
      for (float& gap : patch.gaps) gap = discrete && gap > 0 ? unseen : gap;
      coverage.patches_.push_back(std::move(patch));
    }
  }
  return coverage;
}

Coverage::Verdict Coverage::judge(ValueView situation) const {
  Verdict verdict;
  float worst = 0;
  for (const Patch& patch : patches_) {
    const float excess = patch.weight * (patch.gap(situation) - patch.allowance);
    if (excess > worst) {
      worst = excess;
      verdict = {std::exp(-static_cast<float>(KNOB("STRANGE", 0.7)) * excess), patch.sensor};
    }
  }
  return verdict;
}

bool Coverage::sound(const Schema& schema) const {
  return std::ranges::all_of(patches_, [&](const Patch& patch) {
    return patch.sensor < schema.sensors().size() &&
           std::max(patch.x.value, patch.y.value) < schema.fixed_size() && !patch.gaps.empty() &&
           patch.gaps.size() == std::size_t{patch.x.cells} * patch.y.cells;
  });
}

}  // namespace understudy::learner
