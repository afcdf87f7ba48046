#include "learner/move/movement.hpp"

#include <numeric>

namespace understudy::learner {

float Movement::mean_miss() const {
  return std::accumulate(misses.begin(), misses.end(), 0.0F) / static_cast<float>(misses.size());
}

bool Movement::restore(const Schema& schema) {
  if (empty()) return true;
  if (schema.mover() == nullptr || !sight.restore(schema)) return false;
  attention = Attention(sight);
  if (plans.columns() > Sight::plan_size && schema.spec().mirror) mirror = *Mirror::of(schema);
  return weights.size() == networks() * attention.weight_count() && networks() <= most_networks &&
         beat >= 1 && std::isfinite(strongest) && plans.columns() == (mirror ? 2 : 1) * Sight::plan_size &&
         plans.rows() >= networks() && !misses.empty();
}

void Movement::make_room(const Schema& schema, Scratch& scratch) const {
  if (empty()) return;
  attention.make_room(2, sight.lists().size() * Sight::most_entities, scratch.pass);
  std::size_t values = schema.fixed_size();
  for (const Sensor& sensor : schema.sensors()) values += 2 * Sight::most_entities * sensor.row_size();
  scratch.reflected.reserve(values + schema.action_size());
  scratch.action.resize(schema.action_size());
}

void Movement::see(const Schema& schema, ValueView situation, const Triple& stretch,
                   Attention::Pass& pass) const {
  const Body self = sight.body_in(sight.own(), situation.data());
  pass.own.resize(pass.own.size() + sight.own_width());
  float* const own = &pass.own[pass.own.size() - sight.own_width()];
  sight.describe(sight.own(), situation.data(), self, stretch, own);
  const std::size_t width = sight.entity_width();
  for (const Sight::Layout& list : sight.lists()) {
    const EntityRows rows = schema.rows(schema.sensors()[list.sensor], situation);
    const std::size_t first = pass.entities.size();
    const std::size_t count = std::min(rows.size(), Sight::most_entities);
    pass.entities.resize(first + count * width);
    for (std::size_t row = 0; row < count; ++row)
      sight.describe(list, rows[row].data(), self, stretch, &pass.entities[first + row * width]);
  }
  pass.ends.push_back(static_cast<std::uint32_t>(pass.entities.size() / width));
}

Triple Movement::push_of(const float* outputs) const {
  Triple push{};
  std::copy_n(outputs + Attention::push, sight.axes(), push.begin());
  const float scale = strongest / std::sqrt(1 + push[0] * push[0] + push[1] * push[1] + push[2] * push[2]);
  for (float& part : push) part = std::isfinite(part * scale) ? part * scale : 0;
  return push;
}

float Movement::doubt_of(const float* outputs) {
  const float output = outputs[Attention::doubt];
  return output + std::sqrt(1 + output * output);
}

float Movement::decide(const Schema& schema, ValueView situation, float steps, bool draws, Run& run,
                       Scratch& scratch, std::span<float> action) const {
  if (run.beats > 0) run.steps += steps;
  // However often he is asked, his memory moves on once a beat, as it did in practice.
  const bool on_the_beat = run.steps + steps / 2 >= run.beats * beat;
  run.beats += on_the_beat ? 1 : 0;
  const std::size_t images = mirror ? 2 : 1;
  const std::size_t scenes = plans.rows() / networks();
  const auto count = static_cast<float>(images * networks());
  Attention::Pass& pass = scratch.pass;
  pass.own.clear();
  pass.entities.clear();
  pass.ends.clear();
  if (mirror) mirror->reflect_situation(situation, scratch.reflected);
  for (std::size_t image = 0; image < images; ++image)
    see(schema, image == 0 ? situation : scratch.reflected, {1, 1, 1}, pass);

  std::array<Triple, 2> pushes{};
  float doubt = 0;
  for (std::size_t network = 0; network < networks(); ++network) {
    float* const memory = run.memories[network].data();
    pass.memory.assign(memory, memory + images * Attention::memory_size);
    for (std::size_t image = 0; image < images && draws; ++image) {
      std::copy_n(&plans[network * scenes + run.luck % scenes][image * Sight::plan_size], Sight::plan_size,
                  &pass.own[image * sight.own_width()]);
    }
    attention.forward(&weights[network * attention.weight_count()], pass);
    for (std::size_t image = 0; image < images; ++image) {
      const float* const outputs = &pass.outputs[image * Attention::output_size];
      add_to(pushes[image], push_of(outputs));
      doubt += doubt_of(outputs) / count;
      if (on_the_beat) Attention::remember(pass, image, memory + image * Attention::memory_size);
    }
  }
  if (mirror) {
    const std::uint32_t offset = schema.mover()->offset;
    std::copy_n(pushes[1].begin(), action.size(), &scratch.action[offset]);
    mirror->reflect_action(scratch.action, scratch.reflected);
    std::copy_n(&scratch.reflected[offset], action.size(), pushes[1].begin());
  }
  for (std::size_t axis = 0; axis < action.size(); ++axis)
    action[axis] = (pushes[0][axis] + pushes[1][axis]) / count;
  return doubt *
         misses[static_cast<std::size_t>(std::min(run.steps / beat, static_cast<float>(misses.size() - 1)))];
}

}  // namespace understudy::learner
