#include "learner/move/tracks.hpp"

#include "core/archive.hpp"

namespace understudy::learner {
namespace {

constexpr double usual_beat_seconds = 0.2;
constexpr std::size_t fewest_beats = 600;
constexpr std::size_t largest_cast = 12;

}  // namespace

std::optional<Tracks> Tracks::of(const Examples& examples, const Episodes& episodes) {
  Tracks tracks;
  tracks.examples_ = &examples;
  tracks.link(episodes);
  if (tracks.beats < fewest_beats) return std::nullopt;
  tracks.find_velocity();
  if (!tracks.fit_dynamics()) return std::nullopt;
  return tracks;
}

std::uint64_t Tracks::key_of(std::uint32_t row, const Triple& place) const {
  // Adding 0 makes a mirrored zero the same as any other.
  const std::array<double, 5> key{times_[row], (*examples_)[row].source.mirrored ? 1.0 : 0.0, place[0] + 0.0,
                                  place[1] + 0.0, place[2] + 0.0};
  return std::uint64_t{crc32({reinterpret_cast<const char*>(key.data()), sizeof key})} << 32;
}

void Tracks::link(const Episodes& episodes) {
  const Examples& examples = *examples_;
  const Sensor& moved = *examples.schema().sensor(examples.schema().mover()->moves);
  const double step = step_seconds_of(episodes).value_or(1);
  axes_ = moved.size;
  beat = static_cast<float>(std::max(1.0, std::round(usual_beat_seconds / step)));
  dynamics.seconds = static_cast<float>(beat * step);
  times_.resize(examples.size());
  bodies_.resize(examples.size());
  index_.resize(examples.size());
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    times_[row] = episodes[examples[row].source.episode]->samples[examples[row].source.sample].time;
    std::ranges::copy(moved.in(examples[row].situation), bodies_[row].place.begin());
    index_[row] = key_of(row, bodies_[row].place) + row;
  }
  std::ranges::sort(index_);
  next_.assign(examples.size(), ended);
  std::size_t linked = 0;
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    for (std::uint32_t later = row + 1; later < examples.size() && examples[later].continues; ++later) {
      const double late = times_[later] - times_[row] - dynamics.seconds;
      if (late < -step / 2) continue;
      if (late < step / 2) next_[row] = later;
      break;
    }
    linked += next_[row] != ended && !examples[row].source.mirrored ? 1 : 0;
  }
  beats = static_cast<std::size_t>(static_cast<float>(linked) / beat);
}

// It is the vector whose mean over a beat comes close to how far he went. Without one, that distance serves.
void Tracks::find_velocity() {
  constexpr double close = 0.1;
  const Examples& examples = *examples_;
  const std::vector<Sensor>& sensors = examples.schema().sensors();
  std::vector<double> misses(sensors.size());
  double squares = 0;
  double count = 0;
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    const std::uint32_t later = next_[row];
    if (later == ended) continue;
    ++count;
    for (std::uint32_t axis = 0; axis < axes_; ++axis) {
      const float went = (bodies_[later].place[axis] - bodies_[row].place[axis]) / dynamics.seconds;
      bodies_[later].velocity[axis] = went;
      squares += went * went;
      for (std::size_t at = 0; at < sensors.size(); ++at) {
        const Sensor& sensor = sensors[at];
        const std::size_t part = sensor.offset + axis;
        const double miss =
            sensor.kind != Kind::vector || sensor.size != axes_ || sensor.anchor || sensor.optional
                ? INFINITY
                : (examples[row].situation[part] + examples[later].situation[part]) / 2 - went;
        misses[at] += miss * miss;
      }
    }
  }
  stride = static_cast<float>(std::sqrt(squares / count));
  const auto best = std::ranges::min_element(misses);
  if (!(*best < close * squares)) return;
  velocity = static_cast<std::int32_t>(best - misses.begin());
  for (std::uint32_t row = 0; row < examples.size(); ++row)
    std::ranges::copy(sensors[velocity].in(examples[row].situation), bodies_[row].velocity.begin());
}

// Least squares. The push must explain at least half of what inertia alone leaves.
bool Tracks::fit_dynamics() {
  const Examples& examples = *examples_;
  const Actuator& mover = *examples.schema().mover();
  // Sums of products of the velocity, the push, the next velocity and how far he went.
  std::array<std::array<double, 4>, 4> sums{};
  Values strengths;
  for (std::uint32_t row = 0; row < examples.size(); ++row) {
    strengths.push_back(length_of(mover.in(examples[row].action)));
    const std::uint32_t later = next_[row];
    for (std::uint32_t axis = 0; axis < axes_ && later != ended; ++axis) {
      std::array<double, 4> terms{bodies_[row].velocity[axis], 0, bodies_[later].velocity[axis],
                                  (bodies_[later].place[axis] - bodies_[row].place[axis]) / dynamics.seconds};
      for (std::uint32_t between = row; between < later; ++between)
        terms[1] += examples[between].action[mover.offset + axis] / static_cast<double>(later - row);
      for (std::size_t at = 0; at < 16; ++at) sums[at / 4][at % 4] += terms[at / 4] * terms[at % 4];
    }
  }
  const auto& [velocities, pushes, nexts, wents] = sums;
  const double determinant = velocities[0] * pushes[1] - velocities[1] * pushes[0];
  const double inertia = (nexts[0] * pushes[1] - nexts[1] * pushes[0]) / determinant;
  const double gain = (nexts[1] * velocities[0] - nexts[0] * velocities[1]) / determinant;
  const double left = nexts[2] - inertia * nexts[0] - gain * nexts[1];
  const double lag = (wents[0] - wents[2] - nexts[0] + nexts[2]) / (velocities[0] - 2 * nexts[0] + nexts[2]);
  dynamics = {static_cast<float>(inertia), static_cast<float>(gain),
              static_cast<float>(std::clamp(lag, 0.0, 1.0)), dynamics.seconds};
  strongest = nth_smallest(strengths, strengths.size() * 999 / 1000);
  return left < (nexts[2] - nexts[0] * nexts[0] / velocities[0]) / 2 && std::isfinite(lag) && strongest > 0;
}

// A team-mate is known by having been in the very place where he was seen, then and a beat later.
Rows Tracks::cast(const Sight& sight, std::uint32_t row) const {
  const Schema& schema = examples_->schema();
  Rows cast{row};
  Rows soon;
  for (const std::uint32_t when : {next_[row], row}) {
    for (const Sight::Layout& list : sight.lists()) {
      const EntityRows seen = schema.rows(schema.sensors()[list.sensor], (*examples_)[when].situation);
      for (std::size_t entity = 0; entity < seen.size(); ++entity) {
        const Triple place = sight.body_in(list, seen[entity].data()).place;
        const auto found = std::ranges::lower_bound(index_, key_of(when, place));
        const auto other = static_cast<std::uint32_t>(found != index_.end() ? *found : when);
        if (other == when || bodies_[other].place != place) continue;
        if (when != row) soon.push_back(other);
        if (when == row && cast.size() < largest_cast && std::ranges::count(soon, next_[other]) > 0)
          cast.push_back(other);
      }
    }
  }
  return cast;
}

}  // namespace understudy::learner
