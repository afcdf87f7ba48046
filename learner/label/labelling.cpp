// Infers what each recorded action was aimed at, and groups the actions into choices.
#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <unordered_map>

#include "learner/label/dataset.hpp"
#include "learner/label/echoes.hpp"
#include "learner/label/opening.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t max_clusters = 32;
constexpr std::size_t max_levels = 64;

/// Names the cube of side `size` that holds `offset`. Zero is in the middle of one.
std::uint64_t cube_of(ValueView offset, float size) {
  std::uint64_t key = 0;
  for (const float part : offset) {
    key = Random(key + static_cast<std::int64_t>(std::clamp(std::floor(part / size + 0.5F), -1e15F, 1e15F)))
              .next();
  }
  return key;
}

/// A tenth of the range that the teacher used, leaving out the rare extremes.
float default_tolerance(const Dataset& data) {
  double squares = 0;
  for (std::size_t part = 0; part < data.actuator.size; ++part) {
    Values values;
    for (std::size_t index = 0; index < data.items.size(); ++index) {
      if (!std::isnan(data.offsets[index][part])) values.push_back(data.offsets[index][part]);
    }
    if (values.empty()) continue;
    std::ranges::sort(values);
    const std::size_t tail = values.size() / 100;
    const float usual = values[values.size() - 1 - tail] - values[tail];
    const double range = usual > 0 ? usual : values.back() - values.front();
    squares += range * range;
  }
  return squares > 0 ? static_cast<float>(std::sqrt(squares) / 10) : 1e-3F;
}

class Labeller {
 public:
  Labeller(Dataset& data, bool use_anchors) : data_(data), frames_{Frame{}} {
    const Schema& schema = data.examples.schema();
    for (std::int32_t index = 0; index < static_cast<std::int32_t>(schema.sensors().size()); ++index) {
      const Sensor& sensor = schema.sensors()[index];
      const bool allowed =
          data.actuator.kind == Kind::target || (use_anchors && !repeats_last_action(data, sensor));
      if (allowed && can_anchor(schema, sensor, data.actuator)) frames_.push_back({index});
    }
    add_paths();
  }

  void label() {
    Rows open;
    std::map<float, Rows> by_value;
    Rows resting;
    for (std::uint32_t index = 0; index < data_.items.size(); ++index) {
      const float value = value_of(index)[0];
      if (std::isnan(value)) {
        resting.push_back(index);
      } else if (data_.actuator.discrete() && (data_.actuator.kind != Kind::target || value == no_target)) {
        by_value[value].push_back(index);
      } else {
        open.push_back(index);
      }
    }
    add_choice({}, resting);
    for (const auto& [value, members] : by_value) add_choice({}, members);
    if (data_.actuator.kind == Kind::target)
      return add_choice(frames_.back(), measured(frames_.back(), open));

    std::vector<Rows> members = sort_into_frames(open);
    // An anchor that explains only a handful of actions has done so by chance.
    const std::size_t before = frames_.size();
    for (std::size_t frame = before; frame-- > 1;) {
      const auto fewest =
          std::clamp<std::size_t>(open.size() / 3 + 1, 1, std::max<std::size_t>(5, open.size() / 100));
      if (members[frame].size() < fewest) frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(frame));
    }
    if (frames_.size() < before) members = sort_into_frames(open);
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
      add_clusters(frames_[frame], measured(frames_[frame], members[frame]), open.size());
    }
  }

 private:
  ValueView value_of(std::size_t index) const { return data_.actuator.in(data_.example(index).action); }

  /// Whoever goes to meet a moving thing aims at its path, and not at where it now is.
  void add_paths() {
    const Spots& spots = data_.examples.perception().spots();
    for (const NamedSpot& place : first_few(spots.places).subspan(1)) {
      if (std::ranges::count(frames_, Frame{static_cast<std::int32_t>(place.channel)}) == 0) continue;
      for (const NamedSpot& vector : first_few(spots.vectors)) {
        const Frame path{static_cast<std::int32_t>(place.channel), static_cast<std::int32_t>(vector.channel)};
        const auto motion = [&](const Example& example) { return vector.spot.in(example.situation); };
        if (can_measure(data_.examples.schema(), path, data_.actuator) &&
            drift_of(data_.examples, place.spot, motion).first >= least_drift)
          frames_.push_back(path);
      }
    }
  }

  FrameTransform transform(std::size_t index) const {
    return {data_.examples.layout(), data_.actuator, data_.example(index).situation};
  }

  /// Stores each instance's entity and offset in the frame.
  Rows measured(Frame frame, Rows members) {
    const Features& layout = data_.examples.layout();
    Rows order;
    for (const std::uint32_t index : members) {
      Instance& instance = data_.items[index];
      instance.entity = transform(index).entity_aimed_at(frame, value_of(index));
      transform(index).to_offset(frame, instance.entity, value_of(index), data_.offsets[index]);
      if (instance.entity == none) continue;
      layout.rank(layout.schema().sensors()[frame.sensor], data_.example(index).situation, order);
      instance.rank = static_cast<std::uint32_t>(std::ranges::find(order, instance.entity) - order.begin());
    }
    return members;
  }

  /// For each instance, on how many separate occasions the teacher used an offset from this frame that has
  /// the same `key`.
  Rows occasions(Frame frame, const Rows& open, const auto& key) const {
    std::unordered_map<std::uint64_t, std::uint32_t> counts(open.size());
    std::vector<const std::uint32_t*> counters(open.size());
    Values offset(data_.actuator.size);
    for (std::size_t at = 0; at < open.size(); ++at) {
      const FrameTransform here = transform(open[at]);
      const ValueView value = value_of(open[at]);
      if (!here.to_offset(frame, here.entity_aimed_at(frame, value), value, offset)) continue;
      std::uint32_t& count = counts[key(offset)];
      counters[at] = &count;
      // A point that is merely held is one occasion. One that follows its anchor shows the link on every
      // frame.
      const bool held = at > 0 && counters[at - 1] == &count && data_.items[open[at]].continues &&
                        same_values(value, value_of(open[at - 1]));
      if (!held) ++count;
    }
    Rows result;
    result.reserve(counters.size());
    for (const std::uint32_t* counter : counters) result.push_back(counter != nullptr ? *counter : 0);
    return result;
  }

  /// For each instance, the occasions on which its offset recurs. A point that is often the same stride from
  /// an anchor, in whatever direction, recurs too.
  Rows recurrences(Frame frame, const Rows& open, float cube_size) const {
    // Whatever is aimed at the anchor itself lies on its path too.
    if (frame.velocity != none) return Rows(open.size());
    Rows counts = occasions(frame, open, [&](ValueView offset) { return cube_of(offset, cube_size); });
    if (data_.actuator.kind != Kind::point || frame.sensor == none) return counts;
    const Rows strides = occasions(frame, open, [&](ValueView offset) {
      return cube_of(std::array{length_of(offset)}, cube_size / 10);
    });
    const std::size_t often = std::max<std::size_t>(8, open.size() / 20);
    for (std::size_t at = 0; at < open.size(); ++at) {
      if (strides[at] >= often) counts[at] = std::max(counts[at], strides[at]);
    }
    return counts;
  }

  /// The mean length of a frame's list, and at least 1.
  float anchors_in(Frame frame, const Rows& members) const {
    const Schema& schema = data_.examples.schema();
    if (!frame.is_list(schema) || members.empty()) return 1;
    std::size_t total = 0;
    for (const std::uint32_t index : members)
      total += schema.rows(schema.sensors()[frame.sensor], data_.example(index).situation).size();
    return std::max(1.0F, static_cast<float>(total) / static_cast<float>(members.size()));
  }

  /// An action belongs to the frame in which its very offset keeps recurring, or else to the one that fits
  /// best.
  std::vector<Rows> sort_into_frames(Rows open) const {
    std::vector<Rows> members(frames_.size());
    const bool point = data_.actuator.kind == Kind::point;
    const Values scales = frames_.size() == 1 ? Values{} : point ? Values{0.01F} : Values{0.01F, 0.5F};
    for (const float scale : scales) {
      std::vector<Rows> counts;
      counts.reserve(frames_.size());
      for (const Frame frame : frames_) counts.push_back(recurrences(frame, open, scale * data_.tolerance));
      // Passing chances are each an occasion, and are all aimed much alike, so a few coincide by chance.
      const std::size_t needed =
          std::max<std::size_t>(data_.passing() ? 8 : 4, open.size() / (scale == scales[0] ? 5000 : 20));
      Rows left;
      for (std::size_t at = 0; at < open.size(); ++at) {
        // A vector is taken as it stands unless an anchor explains it much better.
        const auto best = std::ranges::max_element(counts, {}, [&](const Rows& count) {
          return count[at] * (&count == counts.data() && !point ? 3 : 1);
        });
        ((*best)[at] >= needed ? members[best - counts.begin()] : left).push_back(open[at]);
      }
      open = std::move(left);
    }

    std::vector<Matrix> offsets;
    Values anchors;
    for (std::size_t frame = 0; frame < (point ? frames_.size() : 1); ++frame) {
      anchors.push_back(anchors_in(frames_[frame], open));
      Matrix& in_frame = offsets.emplace_back(open.size(), data_.actuator.size);
      for (std::size_t at = 0; at < open.size(); ++at) {
        const ValueView value = value_of(open[at]);
        const FrameTransform here = transform(open[at]);
        if (!here.to_offset(frames_[frame], here.entity_aimed_at(frames_[frame], value), value, in_frame[at]))
          in_frame[at][0] = absent;
      }
    }
    const Rows best = best_fitting_frames(offsets, anchors, data_.tolerance);
    for (std::size_t at = 0; at < open.size(); ++at) members[best[at]].push_back(open[at]);
    return members;
  }

  /// Makes a choice of each very offset that the teacher kept coming back to, such as a stick's rest and its
  /// limits, and takes those instances out of `members`. If a number took only a few, such as ids, all of
  /// them are.
  void add_levels(Frame frame, Rows& members, std::size_t total) {
    struct Level {
      Rows members;
      std::size_t occasions = 0;
    };
    std::map<std::uint64_t, Level> levels;
    std::size_t occasions = 0;
    for (const std::uint32_t index : members) {
      Level& level = levels[cube_of(data_.offsets[index], data_.tolerance / 1000)];
      const bool held =
          data_.items[index].continues && !level.members.empty() && level.members.back() + 1 == index;
      level.occasions += held ? 0 : 1;
      occasions += held ? 0 : 1;
      level.members.push_back(index);
    }
    const bool few =
        levels.size() <= max_levels && data_.actuator.size == 1 && occasions >= 4 * levels.size();
    members.clear();
    for (const auto& [key, level] : levels) {
      if (few || (level.occasions >= 5 && level.members.size() * 25 >= total)) {
        add_choice(frame, level.members);
      } else {
        members.insert(members.end(), level.members.begin(), level.members.end());
      }
    }
    std::ranges::sort(members);
  }

  /// Makes a choice of each cluster of offsets that has empty space around it, and one more of the rest.
  void add_clusters(Frame frame, Rows members, std::size_t total) {
    if (frame.is_list(data_.examples.schema()) || !Opening::find(data_, frame, members).empty())
      return add_choice(frame, members);
    const Rows everyone = members;
    add_levels(frame, members, total);
    const float radius = 0.75F * data_.tolerance;
    const std::size_t fewest = std::max<std::size_t>(3, total / 200);
    std::map<std::uint64_t, Rows> cubes;
    for (const std::uint32_t index : members) cubes[cube_of(data_.offsets[index], radius)].push_back(index);
    std::vector<const Rows*> fullest;
    fullest.reserve(cubes.size());
    for (const auto& [key, cube] : cubes) fullest.push_back(&cube);
    std::ranges::stable_sort(fullest, std::greater{}, [](const Rows* cube) { return cube->size(); });
    fullest.resize(std::min(fullest.size(), max_clusters));

    for (const Rows* cube : fullest) {
      const Values centre = median_of(data_.offsets, *cube);
      const auto within = [&](float reach) {
        return [&, reach](std::uint32_t index) { return distance(data_.offsets[index], centre) <= reach; };
      };
      const auto inside = static_cast<std::size_t>(std::ranges::count_if(members, within(radius)));
      if (inside < fewest) continue;
      if (static_cast<std::size_t>(std::ranges::count_if(everyone, within(2 * radius))) > inside + inside / 8)
        continue;
      const auto cluster = std::stable_partition(members.begin(), members.end(), std::not_fn(within(radius)));
      add_choice(frame, {cluster, members.end()});
      members.erase(cluster, members.end());
    }
    add_choice(frame, members);
  }

  void add_choice(Frame frame, const Rows& members) {
    if (members.empty()) return;
    for (const std::uint32_t index : members)
      data_.items[index].choice = static_cast<std::uint32_t>(data_.choices.size());
    data_.choices.push_back(frame);
  }

  Dataset& data_;
  std::vector<Frame> frames_;
};

}  // namespace

bool any_in_use(const Schema& schema, const std::vector<std::uint32_t>& actuators, ValueView action) {
  return std::ranges::any_of(actuators, [&](std::uint32_t index) {
    const Actuator& actuator = schema.actuators()[index];
    return !same_values(actuator.in(action), actuator.rest);
  });
}

std::vector<std::uint32_t> rivals_of(const Examples& examples, const Actuator& actuator) {
  const Schema& schema = examples.schema();
  // A category's first value, or a number's zero, may be as much a choice as any other.
  const auto rests = [](const Actuator& a) {
    return a.kind == Kind::button || a.kind == Kind::point || a.kind == Kind::target;
  };
  std::vector<std::uint32_t> rivals;
  if (!rests(actuator) || examples.size() == 0) return rivals;
  for (std::uint32_t index = 0; schema.actuators()[index].offset < actuator.offset; ++index) {
    const Actuator& other = schema.actuators()[index];
    if (!rests(other)) continue;
    // By whether the other was in use, then whether this one was.
    std::array<std::array<double, 2>, 2> counts{};
    for (std::size_t row = 0; row < examples.size() && counts[1][1] == 0; ++row) {
      const auto used = [&](const Actuator& a) {
        return same_values(a.in(examples[row].action), a.rest) ? 0 : 1;
      };
      if (schema.available(actuator, examples[row].situation)) ++counts[used(other)][used(actuator)];
    }
    // Were they unrelated, this many samples would show both.
    const double expected = counts[1][0] * counts[0][1] / (counts[0][0] + counts[0][1] + counts[1][0]);
    if (counts[1][1] == 0 && expected >= 3) rivals.push_back(index);
  }
  return rivals;
}

Dataset label(const Examples& examples, const Actuator& actuator, const std::vector<std::uint32_t>& rivals,
              bool use_anchors) {
  const Schema& schema = examples.schema();
  Dataset data{examples, actuator, actuator.tolerance, {}, {}, Matrix(0, actuator.size)};
  bool unbroken = false;
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    unbroken = unbroken && examples[row].continues;
    if (!schema.available(actuator, examples[row].situation) ||
        any_in_use(schema, rivals, examples[row].action))
      continue;
    data.items.push_back({.acted = row, .seen = row, .continues = std::exchange(unbroken, true)});
    data.offsets.append(actuator.in(examples[row].action));
  }
  if (actuator.discrete()) {
    data.tolerance = 0;
  } else if (data.tolerance == 0) {
    data.tolerance = default_tolerance(data);
  }
  Labeller(data, use_anchors).label();
  return data;
}

}  // namespace understudy::learner
