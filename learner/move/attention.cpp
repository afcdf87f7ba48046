#include "learner/move/attention.hpp"

#include "core/random.hpp"
#include "learner/portable.hpp"
#include "learner/score/dense.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t state_size = 64;
constexpr std::size_t seen_size = 32;
constexpr std::size_t offer_size = 32;
constexpr std::size_t thought_size = 64;

/// Like tanh, from arithmetic that is exact everywhere.
float squashed(float value) {
  return value / std::sqrt(1 + value * value);
}

void rectify(Values& units) {
  for (float& unit : units) unit = std::max(unit, 0.0F);
}

void trace_rectifying(const Values& units, Values& slopes) {
  for (std::size_t at = 0; at < units.size(); ++at) slopes[at] = units[at] > 0 ? slopes[at] : 0;
}

void add_row(const float* row, std::size_t size, float* sums) {
  for (std::size_t at = 0; at < size; ++at) sums[at] += row[at];
}

}  // namespace

Attention::Attention(const Sight& sight)
    : layers_{{{0, sight.own_width(), state_size},
               {0, memory_size, state_size},
               {0, state_size, seen_size},
               {0, sight.entity_width(), seen_size},
               {0, seen_size, offer_size},
               {0, state_size, thought_size},
               {0, offer_size, thought_size},
               {0, thought_size, output_size}}} {
  for (std::size_t at = 1; at < layers_.size(); ++at) layers_[at].first = layers_[at - 1].end();
}

void Attention::initialise(std::uint64_t seed, float* weights) const {
  Random random(seed);
  for (const Layer& layer : layers_) {
    // He begins by hardly pushing at all.
    const double reach =
        (&layer == &layers_[output] ? 0.1 : 1) / std::sqrt(static_cast<double>(layer.inputs));
    for (std::size_t at = layer.first; at < layer.biases(); ++at)
      weights[at] = static_cast<float>(random.uniform(-reach, reach));
  }
}

void Attention::make_room(std::size_t movers, std::size_t entities, Pass& pass) const {
  const std::size_t widest = std::max({layers_[entity].inputs, seen_size, offer_size});
  for (Values* each : {&pass.entities, &pass.seen, &pass.offers, &pass.shares})
    each->reserve(movers * entities * widest);
  for (Values* each :
       {&pass.own, &pass.memory, &pass.state, &pass.prompts, &pass.gathered, &pass.thought, &pass.outputs})
    each->reserve(movers * std::max(layers_[own].inputs, output_size));
  pass.ends.reserve(movers);
}

void Attention::Layer::apply(const float* weights, const Values& input, Values& sums) const {
  const std::size_t rows = input.size() / inputs;
  sums.resize(rows * units);
  for (std::size_t row = 0; row < rows; ++row) add_row(weights + biases(), units, &sums[row * units]);
  add_product({input.data(), inputs, 1}, rows, inputs, weights + first, units, sums.data());
}

void Attention::Layer::trace(const float* transposed, const Values& input, const Values& slopes,
                             float* gradient, Values& earlier) const {
  const std::size_t rows = input.size() / inputs;
  add_product({input.data(), 1, inputs}, inputs, rows, slopes.data(), units, gradient + first);
  for (std::size_t row = 0; row < rows; ++row) add_row(&slopes[row * units], units, gradient + biases());
  earlier.resize(input.size());
  add_product({slopes.data(), units, 1}, rows, units, transposed + first, inputs, earlier.data());
}

void Attention::forward(const float* weights, Pass& pass) const {
  for (Values* each : {&pass.state, &pass.prompts, &pass.seen, &pass.offers, &pass.thought, &pass.outputs})
    each->clear();
  layers_[own].apply(weights, pass.own, pass.state);
  layers_[memory].apply(weights, pass.memory, pass.state);
  rectify(pass.state);
  layers_[prompt].apply(weights, pass.state, pass.prompts);
  layers_[entity].apply(weights, pass.entities, pass.seen);
  for (std::size_t mover = 0, row = 0; mover < pass.ends.size(); ++mover) {
    for (; row < pass.ends[mover]; ++row)
      add_row(&pass.prompts[mover * seen_size], seen_size, &pass.seen[row * seen_size]);
  }
  rectify(pass.seen);
  layers_[offer].apply(weights, pass.seen, pass.offers);
  attend(pass);
  layers_[state].apply(weights, pass.state, pass.thought);
  layers_[gathered].apply(weights, pass.gathered, pass.thought);
  rectify(pass.thought);
  layers_[output].apply(weights, pass.thought, pass.outputs);
}

// Each head may also attend to nobody. Its first number is the share that the entities got.
void Attention::attend(Pass& pass) const {
  constexpr float highest_score = 30;
  const std::size_t heads = offer_size / head_size;
  pass.shares.resize(pass.offers.size() / head_size);
  pass.gathered.assign(pass.ends.size() * offer_size, 0);
  for (std::size_t at = 0; at < pass.shares.size(); ++at)
    pass.shares[at] = portable::exp(std::clamp(pass.offers[at * head_size], -highest_score, highest_score));
  for (std::size_t mover = 0, first = 0; mover < pass.ends.size(); first = pass.ends[mover++]) {
    for (std::size_t head = 0; head < heads; ++head) {
      const std::size_t end = pass.ends[mover] * heads;
      float total = 1;
      for (std::size_t at = first * heads + head; at < end; at += heads) total += pass.shares[at];
      std::array<float, head_size> sums{};
      for (std::size_t at = first * heads + head; at < end; at += heads) {
        const float share = pass.shares[at] /= total;
        for (std::size_t part = 0; part < head_size; ++part)
          sums[part] += share * pass.offers[at * head_size + part];
      }
      sums[0] = 1 - 1 / total;
      std::ranges::copy(sums, &pass.gathered[mover * offer_size + head * head_size]);
    }
  }
}

void Attention::trace_attending(const Pass& pass, Pass& slopes) const {
  const std::size_t heads = offer_size / head_size;
  slopes.offers.resize(pass.offers.size());
  for (std::size_t mover = 0, at = 0; mover < pass.ends.size(); ++mover) {
    for (; at < pass.ends[mover] * heads; ++at) {
      const std::size_t head = mover * offer_size + at % heads * head_size;
      const float* const slope = &slopes.gathered[head];
      float gain = slope[0] * (1 - pass.gathered[head]);
      for (std::size_t part = 1; part < head_size; ++part) {
        gain += slope[part] * (pass.offers[at * head_size + part] - pass.gathered[head + part]);
        slopes.offers[at * head_size + part] = pass.shares[at] * slope[part];
      }
      slopes.offers[at * head_size] = pass.shares[at] * gain;
    }
  }
}

// The outputs begin with a new memory, and a gate that says how far the old one gives way to it.
void Attention::remember(const Pass& pass, std::size_t mover, float* memory) {
  const float* const outputs = &pass.outputs[mover * output_size];
  for (std::size_t at = 0; at < memory_size; ++at) {
    const float old = pass.memory[mover * memory_size + at];
    memory[at] = old + (1 + squashed(outputs[memory_size + at] - 1)) / 2 * (squashed(outputs[at]) - old);
  }
}

void Attention::transpose(const float* weights, float* transposed) const {
  for (const Layer& layer : layers_) {
    for (std::size_t input = 0; input < layer.inputs; ++input) {
      for (std::size_t unit = 0; unit < layer.units; ++unit)
        transposed[layer.first + unit * layer.inputs + input] =
            weights[layer.first + input * layer.units + unit];
    }
  }
}

void Attention::backward(const float* transposed, const Pass& pass, Pass& slopes, float* gradient) const {
  const auto slope_at = [](float value) { return (1 - value * value) * std::sqrt(1 - value * value); };
  for (std::size_t mover = 0; mover < pass.ends.size(); ++mover) {
    for (std::size_t at = 0; at < memory_size; ++at) {
      const std::size_t place = mover * output_size + at;
      const float fresh = squashed(pass.outputs[place]);
      const float gate = squashed(pass.outputs[place + memory_size] - 1);
      float& slope = slopes.memory[mover * memory_size + at];
      slopes.outputs[place] = slope * (1 + gate) / 2 * slope_at(fresh);
      slopes.outputs[place + memory_size] =
          slope * (fresh - pass.memory[mover * memory_size + at]) / 2 * slope_at(gate);
      slope *= (1 - gate) / 2;
    }
  }
  for (Values* each :
       {&slopes.thought, &slopes.gathered, &slopes.state, &slopes.seen, &slopes.entities, &slopes.own})
    each->clear();
  const auto trace = [&](Name name, const Values& input, const Values& later, Values& earlier) {
    layers_[name].trace(transposed, input, later, gradient, earlier);
  };
  trace(output, pass.thought, slopes.outputs, slopes.thought);
  trace_rectifying(pass.thought, slopes.thought);
  trace(gathered, pass.gathered, slopes.thought, slopes.gathered);
  trace(state, pass.state, slopes.thought, slopes.state);
  trace_attending(pass, slopes);
  trace(offer, pass.seen, slopes.offers, slopes.seen);
  trace_rectifying(pass.seen, slopes.seen);
  trace(entity, pass.entities, slopes.seen, slopes.entities);
  slopes.prompts.assign(pass.prompts.size(), 0);
  for (std::size_t mover = 0, row = 0; mover < pass.ends.size(); ++mover) {
    for (; row < pass.ends[mover]; ++row)
      add_row(&slopes.seen[row * seen_size], seen_size, &slopes.prompts[mover * seen_size]);
  }
  trace(prompt, pass.state, slopes.prompts, slopes.state);
  trace_rectifying(pass.state, slopes.state);
  trace(memory, pass.memory, slopes.state, slopes.memory);
  trace(own, pass.own, slopes.state, slopes.own);
}

}  // namespace understudy::learner
