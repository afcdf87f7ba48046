// How a Coverage is measured.
#include <algorithm>

#include "core/work.hpp"
#include "learner/judge/coverage.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t cells_on_a_line = 128;

/// The share of its quality that the teacher's own new play may lose.
constexpr float tolerable_doubt = 0.015F;
/// The agent's own position is allowed its own, as the clearest sign of new ground.
constexpr float tolerable_doubt_of_ground = 0.02F;
constexpr double usual_share = 0.997;
constexpr std::size_t most_held_out = 4000;
constexpr float most_slack = cells_on_a_line / 4.0F;

/// A number that has not mattered so far may well do so far beyond the values that it took.
constexpr float weight_of_the_idle = 0.03F;

float mean_doubt(const Values& held_out, const auto& excess_of) {
  float sum = 0;
  for (const float each : held_out) sum += 1 - Coverage::familiarity_at(std::max(0.0F, excess_of(each)));
  return held_out.empty() ? 0 : sum / static_cast<float>(held_out.size());
}

bool is_discrete(const Sensor& sensor) {
  return sensor.kind == Kind::flag || sensor.kind == Kind::category;
}

/// For a sensor that was only seen in steps, such as whole numbers, how far from one a value between two can
/// be.
float half_step(const std::vector<std::uint8_t>& gaps) {
  Values peaks;
  for (std::size_t cell = 1; cell + 1 < gaps.size(); ++cell) {
    if (gaps[cell] > gaps[cell - 1] && gaps[cell] >= gaps[cell + 1]) peaks.push_back(gaps[cell]);
  }
  if (peaks.size() < 3 || static_cast<std::size_t>(std::ranges::count(gaps, 0)) > 2 * peaks.size()) return 0;
  return nth_smallest(peaks, peaks.size() / 2) + 1;
}

/// Whether a value kept to one range: it was neither constant, nor a counter that moves on from episode to
/// episode.
bool has_a_range(const Examples& examples, std::uint32_t value) {
  std::array<float, 2> lowest{absent, absent};
  std::array<float, 2> highest = lowest;
  for (std::size_t row = 0; row < examples.size(); row += stride_for(examples.size(), most_held_out)) {
    const std::size_t half = 2 * row / examples.size();
    lowest[half] = std::fmin(lowest[half], examples[row].situation[value]);
    highest[half] = std::fmax(highest[half], examples[row].situation[value]);
  }
  const float shared = std::ranges::min(highest) - std::ranges::max(lowest);
  const float whole = std::ranges::max(highest) - std::ranges::min(lowest);
  return shared > whole / 2 && whole > 1e-4F * std::abs(highest[0]);
}

/// A value that changed only a few times, as a level's settings do, has shown little of its range. Going one
/// more range beyond it halves familiarity once for each change.
float confidence_in_range(const Examples& examples, std::uint32_t value) {
  std::uint32_t changes = 0;
  for (std::size_t row = 1; row < examples.size() && changes < cells_on_a_line; ++row)
    changes += examples[row].situation[value] != examples[row - 1].situation[value] ? 1 : 0;
  return changes == 0 ? 1 : static_cast<float>(changes) / cells_on_a_line;
}

}  // namespace

void Coverage::Patch::fill(const Examples& examples, std::size_t stride, const auto& wanted) {
  gaps.assign(std::size_t{x.cells} * y.cells, cells_on_a_line);
  for (std::size_t row = 0; row < examples.size(); row += stride) {
    const float across = x.place_of(examples[row].situation);
    if (!wanted(examples[row]) || !(across >= -1 && across <= static_cast<float>(x.cells) + 1)) continue;
    gaps[y.cell_at(y.place_of(examples[row].situation)) * x.cells + x.cell_at(across)] = 0;
  }
  // Two sweeps spread the distance from the visited cells, counted along the axes.
  const std::size_t count = gaps.size();
  for (int sweep = 0; sweep < 2; ++sweep, std::ranges::reverse(gaps)) {
    for (std::size_t cell = 0; cell < count; ++cell) {
      if (cell % x.cells > 0) gaps[cell] = std::min<std::uint8_t>(gaps[cell], gaps[cell - 1] + 1);
      if (cell >= x.cells) gaps[cell] = std::min<std::uint8_t>(gaps[cell], gaps[cell - x.cells] + 1);
    }
  }
}

Coverage::Patch::Axis Coverage::Patch::Axis::over(const Examples& examples, std::uint32_t value) {
  Values seen;
  for (std::size_t row = 0; row < examples.size(); ++row) {
    if (!std::isnan(examples[row].situation[value])) seen.push_back(examples[row].situation[value]);
  }
  if (seen.empty()) seen = {0};
  auto [lowest, highest] = std::ranges::minmax(seen);
  // One wild reading must not stretch the cells over everything else.
  const float low = nth_smallest(seen, seen.size() / 200);
  const float high = nth_smallest(seen, seen.size() - 1 - seen.size() / 200);
  if (high > low) {
    lowest = std::max(lowest, low - 3 * (high - low));
    highest = std::min(highest, high + 3 * (high - low));
  }
  // A value that never changed has no scale of its own.
  const float range = highest > lowest ? highest - lowest : std::max(1.0F, std::abs(lowest));
  return {value, cells_on_a_line, lowest, range / cells_on_a_line};
}

Values Coverage::Patch::survey(const Examples& examples) {
  const bool discrete = is_discrete(examples.schema().sensors()[sensor]);
  const std::size_t stride = stride_for(examples.size(), most_held_out);
  Values held_out((examples.size() + stride - 1) / stride);
  for (int fold = 0; fold < fold_count && !discrete; ++fold) {
    fill(examples, stride_for(examples.size(), ground ? 60'000 : 15'000),
         [&](const Example& example) { return example.fold != fold; });
    for (std::size_t at = 0; at < held_out.size(); ++at) {
      if (examples[at * stride].fold == fold) held_out[at] = gap(examples[at * stride].situation);
    }
  }
  fill(examples, 1, [](const Example&) { return true; });
  for (std::uint8_t& each : gaps) each = discrete && each > 0 ? unseen : each;
  return held_out;
}

Values Coverage::Patch::learn(const Examples& examples) {
  const Values held_out = survey(examples);
  if (ground) {
    allowance = 1;
    while (allowance < most_slack &&
           mean_doubt(held_out, [&](float gap) { return excess(gap); }) > tolerable_doubt_of_ground)
      allowance *= 1.05F;
    return {};
  }

  const bool discrete = is_discrete(examples.schema().sensors()[sensor]);
  const std::size_t stride = stride_for(examples.size(), most_held_out);
  const auto allowance_without = [&](int fold) {
    Values others;
    for (std::size_t at = 0; at < held_out.size(); ++at) {
      if (examples[at * stride].fold != fold) others.push_back(held_out[at]);
    }
    if (others.empty()) return 0.0F;
    const auto usual = static_cast<std::size_t>(static_cast<double>(others.size()) * usual_share);
    return std::min(nth_smallest(others, usual), static_cast<float>(x.cells) / 4);
  };
  allowance = std::max(allowance_without(fold_count), y.cells == 1 && !discrete ? half_step(gaps) : 0);
  Values excesses(held_out.size());
  for (int fold = 0; fold < fold_count; ++fold) {
    const float allowed = allowance_without(fold);
    for (std::size_t at = 0; at < held_out.size(); ++at) {
      if (examples[at * stride].fold == fold) excesses[at] = weight * (held_out[at] - allowed);
    }
  }
  return excesses;
}

Coverage::Presence Coverage::Presence::of(const Examples& examples, std::uint32_t sensor) {
  const Schema& schema = examples.schema();
  const Sensor& own = schema.sensors()[sensor];
  Presence presence{sensor};
  for (const Sensor& field : own.fields) presence.kinds.emplace_back(field.categories.size());
  for (std::size_t row = 0; row < examples.size(); ++row) {
    const float first = examples[row].situation[own.offset];
    if (own.kind == Kind::entities ? first == 0 : std::isnan(first)) presence.always = false;
    for (std::size_t field = 0; field < own.fields.size(); ++field) {
      const EntityRows rows = schema.rows(own, examples[row].situation);
      for (std::size_t entity = 0; entity < rows.size() && !presence.kinds[field].empty(); ++entity) {
        if (const float kind = rows[entity][own.fields[field].offset]; !std::isnan(kind))
          presence.kinds[field][static_cast<std::size_t>(kind)] = 1;
      }
    }
  }
  return presence;
}

// Each patch seldom doubts the teacher's own play, but many together would.
void Coverage::allow_for_chance(const Examples& examples, unsigned threads) {
  std::vector<Values> excesses(patches_.size());
  parallel_for(patches_.size(), examples.size() < 1000 ? 1 : threads,
               [&](std::size_t index) { excesses[index] = patches_[index].learn(examples); });
  Values worst;
  for (const Values& each : excesses) {
    worst.resize(std::max(worst.size(), each.size()));
    for (std::size_t at = 0; at < each.size(); ++at) worst[at] = std::max(worst[at], each[at]);
  }
  float slack = 0;
  while (slack < most_slack &&
         mean_doubt(worst, [&](float excess) { return excess - slack; }) > tolerable_doubt)
    slack += 0.5F;
  for (Patch& patch : patches_) {
    if (!patch.ground && !is_discrete(examples.schema().sensors()[patch.sensor]))
      patch.allowance += slack / patch.weight;
  }
}

Coverage Coverage::measure(const Examples& examples, const Values& relevance, unsigned threads) {
  const Features& layout = examples.layout();
  const Schema& schema = layout.schema();
  Coverage coverage;
  std::size_t feature = 0;
  for (std::uint32_t index = 0; index < schema.sensors().size(); ++index) {
    const Sensor& sensor = schema.sensors()[index];
    const std::size_t first = feature;
    while (feature < layout.size() && layout.descriptions()[feature].sensors[0] == index) ++feature;
    if (examples.size() == 0) continue;
    // A place that the teacher never stood in is unknown whether or not place has mattered so far.
    const bool is_origin = sensor.name == schema.spec().origin;
    const float weight = is_origin ? 1 : *std::max_element(&relevance[first], &relevance[feature - 1] + 1);
    if (weight > 0 && (sensor.optional || sensor.kind == Kind::entities))
      coverage.presences_.push_back(Presence::of(examples, index));
    // An angle has no range to leave.
    if (sensor.kind == Kind::entities || sensor.turn() != 0) continue;
    for (std::uint32_t part = 0; part < sensor.size; ++part) {
      Patch line{.sensor = index, .x = Patch::Axis::over(examples, sensor.offset + part), .weight = weight};
      if (sensor.kind == Kind::array) line.weight = relevance[feature - sensor.size + part];
      if (is_discrete(sensor))
        line.x = {sensor.offset,
                  static_cast<std::uint32_t>(std::max<std::size_t>(2, sensor.categories.size())), 0, 1};
      const bool matters = line.weight > 0;
      if (!matters && !is_discrete(sensor) && has_a_range(examples, line.x.value))
        line.weight = weight_of_the_idle;
      if (matters && !is_discrete(sensor) && !is_origin)
        line.weight = std::min(line.weight, confidence_in_range(examples, line.x.value));
      if (line.weight == 0) continue;
      if (matters && sensor.kind == Kind::vector && part > 0) {
        Patch plane = line;
        plane.ground = is_origin && part == 1;
        const std::uint32_t coarseness = plane.ground ? 1 : 4;
        plane.y = Patch::Axis::over(examples, sensor.offset);
        for (Patch::Axis* axis : {&plane.x, &plane.y})
          *axis = {axis->value, axis->cells / coarseness, axis->lowest,
                   axis->cell_size * static_cast<float>(coarseness)};
        coverage.patches_.push_back(std::move(plane));
      }
      coverage.patches_.push_back(std::move(line));
    }
  }
  coverage.allow_for_chance(examples, threads);
  coverage.restore(schema);
  return coverage;
}

}  // namespace understudy::learner
