#include "learner/move/rollout.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t ended = Tracks::ended;

// The weights of the losses, beside that of the distance.
constexpr float velocity_weight = 0.4F;
constexpr float spacing_weight = 0.1F;
constexpr float contact_weight = 4;
constexpr float doubt_weight = 0.02F;
/// Distances grow with time, and would drown the early ones. A beat this old counts half.
constexpr float half_weight_beats = 18;
constexpr float contact_range = 0.7F;  ///< Strides.
constexpr float fastest_chased = 3;    ///< Strides a second.
constexpr float noise_level = 0.12F;

/// It is smooth at 0, so that its gradient is small there.
float gap_between(const Triple& a, const Triple& b, float stride) {
  const float least = stride / 20;
  float square = least * least;
  for (std::size_t axis = 0; axis < a.size(); ++axis) square += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return std::sqrt(square);
}

/// Calls `visit(list, values)` for each entity that a mover sees.
void each_entity(const Sight& sight, const Schema& schema, ValueView situation, const auto& visit) {
  for (const Sight::Layout& list : sight.lists()) {
    const EntityRows rows = schema.rows(schema.sensors()[list.sensor], situation);
    for (std::size_t row = 0; row < std::min(rows.size(), Sight::most_entities); ++row)
      visit(list, rows[row].data());
  }
}

}  // namespace

std::size_t Rollout::play(const Scene& scene, const float* weights, Random* noise) {
  const auto [inertia, gain, lag, seconds] = tracks_.dynamics;
  scene_ = scene;
  beats_.resize(std::max(beats_.size(), scene.beats + 1));
  beats_[0].movers.clear();
  for (const std::uint32_t row : scene.cast) beats_[0].movers.push_back({row, tracks_.body(row)});
  std::size_t steps = 0;
  for (played_ = 0; played_ < scene.beats; ++played_) {
    Beat& beat = beats_[played_];
    std::vector<Mover>& after = beats_[played_ + 1].movers = beat.movers;
    for (Values* each : {&beat.pass.own, &beat.pass.memory, &beat.pass.entities}) each->clear();
    for (Rows* each : {&beat.pass.ends, &beat.moving, &beat.seen}) each->clear();
    for (std::uint32_t mover = 0; mover < after.size(); ++mover) {
      if (after[mover].row != ended) after[mover].row = tracks_.next(after[mover].row);
      if (after[mover].row == ended) continue;
      stage(beat, beat.moving.size(), mover);
      beat.moving.push_back(mover);
    }
    if (beat.moving.empty()) break;
    if (noise != nullptr) {
      for (Values* each : {&beat.pass.own, &beat.pass.entities})
        for (float& input : *each) input += noise_level * static_cast<float>(noise->uniform(-1, 1));
    }
    steps += beat.moving.size();
    movement_.attention.forward(weights, beat.pass);
    for (std::size_t index = 0; index < beat.moving.size(); ++index) {
      Mover& mover = after[beat.moving[index]];
      Attention::remember(beat.pass, index, mover.memory.data());
      const Triple push = movement_.push_of(&beat.pass.outputs[index * Attention::output_size]);
      for (std::size_t axis = 0; axis < push.size(); ++axis) {
        const float before = mover.body.velocity[axis];
        mover.body.velocity[axis] = inertia * before + gain * push[axis] / scene.stretch[axis];
        mover.body.place[axis] += seconds * (lag * before + (1 - lag) * mover.body.velocity[axis]);
      }
    }
  }
  return steps;
}

void Rollout::stage(Beat& beat, std::size_t index, std::uint32_t mover) const {
  const Sight& sight = movement_.sight;
  const Schema& schema = tracks_.examples().schema();
  const Mover& self = beat.movers[mover];
  beat.situations.resize(std::max(beat.situations.size(), index + 1));
  Values& situation = beat.situations[index];
  const ValueView recorded = tracks_.examples()[self.row].situation;
  situation.assign(recorded.begin(), recorded.end());
  sight.put_body(sight.own(), self.body, situation.data());
  each_entity(sight, schema, situation, [&](const Sight::Layout& list, const float* values) {
    beat.seen.push_back(ended);
    if (!scene_.together) return;
    const Triple place = sight.body_in(list, values).place;
    for (std::uint32_t other = 0; other < beat.movers.size(); ++other) {
      const Mover& mate = beat.movers[other];
      if (other == mover || mate.row == ended || tracks_.body(mate.row).place != place) continue;
      sight.put_body(list, mate.body, &situation[values - situation.data()]);
      beat.seen.back() = other;
    }
  });
  movement_.see(schema, situation, scene_.stretch, beat.pass);
  std::ranges::copy(scene_.plan, &beat.pass.own[index * sight.own_width()]);
  beat.pass.memory.insert(beat.pass.memory.end(), self.memory.begin(), self.memory.end());
}

void Rollout::pull(const Triple& from, const Triple& to, float weight, Triple& blame, float allowed) {
  const float gap = gap_between(from, to, tracks_.stride);
  loss_ += weight * (gap - allowed) / tracks_.stride;
  for (std::size_t axis = 0; axis < to.size(); ++axis)
    blame[axis] += weight / gap / tracks_.stride * (to[axis] - from[axis]);
}

float Rollout::miss_of(const Mover& mover) const {
  return distance(mover.body.place, tracks_.body(mover.row).place);
}

void Rollout::tally(Values& sums, Values& counts) const {
  for (std::size_t age = 0; age < std::min(played_, sums.size()); ++age) {
    for (const std::uint32_t mover : beats_[age].moving) {
      sums[age] += miss_of(beats_[age + 1].movers[mover]);
      ++counts[age];
    }
  }
}

double Rollout::learn(const float* transposed, float* gradient, std::array<float, Sight::plan_size>& plan) {
  blame_.assign(scene_.cast.size(), {});
  loss_ = 0;
  for (std::size_t age = played_; age-- > 0;) {
    const Beat& beat = beats_[age];
    const float weight = 1 / (1 + static_cast<float>(age) / half_weight_beats);
    blame_distances(beats_[age + 1], weight);
    for (Mover& blame : blame_) clip(blame);
    trace_pushes(beat, age);
    movement_.attention.backward(transposed, beat.pass, slopes_, gradient);
    trace_sight(beat, plan);
    blame_contacts(beat, contact_weight);
    if (scene_.together && beat.moving.size() > 1) blame_spacing(beat, spacing_weight * weight);
  }
  return loss_;
}

// Feedback can make a gradient grow with every beat, until one roll-out drowns all that the others teach.
void Rollout::clip(Mover& blame) const {
  constexpr float most = 50;
  const float length = tracks_.stride * (length_of(blame.body.place) + length_of(blame.body.velocity)) +
                       length_of(blame.memory);
  if (length <= most) return;
  for (const std::span<float> part :
       {std::span<float>(blame.body.place), {blame.body.velocity}, {blame.memory}}) {
    for (float& slope : part) slope *= most / length;
  }
}

void Rollout::blame_distances(const Beat& beat, float weight) {
  for (std::size_t mover = 0; mover < blame_.size(); ++mover) {
    const Mover& self = beat.movers[mover];
    if (self.row == ended) continue;
    const Body teacher = tracks_.body(self.row);
    pull(self.body.place, teacher.place, weight, blame_[mover].body.place);
    pull(self.body.velocity, teacher.velocity, weight * velocity_weight, blame_[mover].body.velocity);
  }
}

// Each mover alone is safest between the things that his teacher might have gone to, and then nobody goes.
void Rollout::blame_spacing(const Beat& beat, float weight) {
  std::size_t entity = 0;
  const auto blame = [&](const Sight::Layout& list, const float* values) {
    const Triple place = movement_.sight.body_in(list, values).place;
    if (beat.seen[entity++] != ended || std::isnan(place[0])) return;
    float teachers = INFINITY;
    float movers = INFINITY;
    std::uint32_t nearest = 0;
    for (const std::uint32_t mover : beat.moving) {
      const Mover& self = beat.movers[mover];
      teachers = std::min(teachers, gap_between(tracks_.body(self.row).place, place, tracks_.stride));
      const float gap = gap_between(self.body.place, place, tracks_.stride);
      if (gap < movers) nearest = mover;
      movers = std::min(movers, gap);
    }
    // Half the square of the error, so that it is the mean spacing that comes out right.
    pull(beat.movers[nearest].body.place, place, weight * (movers - teachers) / tracks_.stride,
         blame_[nearest].body.place, (movers + teachers) / 2);
  };
  each_entity(movement_.sight, tracks_.examples().schema(), beat.situations[0], blame);
}

// Where the teacher caught up with an anchor that is always there and runs at a pace like his, such as a
// carried ball, falling short of it is worse than any other error of that size.
void Rollout::blame_contacts(const Beat& beat, float weight) {
  const float stride = tracks_.stride;
  const Examples& examples = tracks_.examples();
  for (const std::uint32_t mover : beat.moving) {
    const Mover& self = beat.movers[mover];
    for (const Sight::Input& input : movement_.sight.own().inputs) {
      if (input.use != Sight::Input::Use::anchor || input.optional) continue;
      const ValueView now = examples[self.row].situation.subspan(input.offset, input.size);
      const float went =
          distance(now, examples[tracks_.next(self.row)].situation.subspan(input.offset, input.size));
      if (went == 0 || went > fastest_chased * stride * tracks_.dynamics.seconds) continue;
      Triple place{};
      std::ranges::copy(now, place.begin());
      const float gap = gap_between(tracks_.body(self.row).place, place, stride);
      if (gap < contact_range * stride && gap < gap_between(self.body.place, place, stride))
        pull(self.body.place, place, weight * (1 - gap / (contact_range * stride)), blame_[mover].body.place,
             gap);
    }
  }
}

void Rollout::trace_pushes(const Beat& beat, std::size_t age) {
  const auto [inertia, gain, lag, seconds] = tracks_.dynamics;
  slopes_.outputs.assign(beat.pass.outputs.size(), 0);
  slopes_.memory.clear();
  for (std::size_t index = 0; index < beat.moving.size(); ++index) {
    Mover& blame = blame_[beat.moving[index]];
    slopes_.memory.insert(slopes_.memory.end(), blame.memory.begin(), blame.memory.end());
    const float* const outputs = &beat.pass.outputs[index * Attention::output_size];
    float* const slopes = &slopes_.outputs[index * Attention::output_size];
    Triple at_push{};
    float square = 1;
    float along = 0;
    for (std::size_t axis = 0; axis < movement_.sight.axes(); ++axis) {
      const float at_velocity = blame.body.velocity[axis] + blame.body.place[axis] * seconds * (1 - lag);
      at_push[axis] = at_velocity * gain / scene_.stretch[axis];
      blame.body.velocity[axis] = at_velocity * inertia + blame.body.place[axis] * seconds * lag;
      square += outputs[Attention::push + axis] * outputs[Attention::push + axis];
      along += at_push[axis] * outputs[Attention::push + axis];
    }
    for (std::size_t axis = 0; axis < movement_.sight.axes(); ++axis) {
      slopes[Attention::push + axis] = movement_.strongest / std::sqrt(square) *
                                       (at_push[axis] - along * outputs[Attention::push + axis] / square);
    }
    if (age >= movement_.misses.size()) continue;
    const float doubt = miss_of(beats_[age + 1].movers[beat.moving[index]]) / movement_.misses[age];
    slopes[Attention::doubt] = doubt_weight * std::clamp(doubt - Movement::doubt_of(outputs), -3.0F, 3.0F);
  }
}

void Rollout::trace_sight(const Beat& beat, std::array<float, Sight::plan_size>& plan) {
  const Sight& sight = movement_.sight;
  for (std::size_t index = 0, entity = 0; index < beat.moving.size(); ++index) {
    Mover& blame = blame_[beat.moving[index]];
    const Body& self = beat.movers[beat.moving[index]].body;
    const Values& situation = beat.situations[index];
    const float* const own = &slopes_.own[index * sight.own_width()];
    std::copy_n(&slopes_.memory[index * Attention::memory_size], Attention::memory_size,
                blame.memory.begin());
    add_to(plan, {own, plan.size()});
    sight.trace(sight.own(), situation.data(), self, scene_.stretch, own, blame.body, blame.body);
    each_entity(
        sight, tracks_.examples().schema(), situation, [&](const Sight::Layout& list, const float* values) {
          Body recorded;
          const std::uint32_t mate = beat.seen[entity];
          sight.trace(list, values, self, scene_.stretch, &slopes_.entities[entity++ * sight.entity_width()],
                      blame.body, mate == ended ? recorded : blame_[mate].body);
        });
  }
}

}  // namespace understudy::learner
