#include "learner/perceive/examples.hpp"
#include "neural/baselines.hpp"
#include "neural/baselines/network_driver.hpp"

namespace understudy {
namespace neural {
namespace {

/// Taking the likeliest would make a rare action rarer still, so the first option's score is shifted until it
/// wins as often as it was taken.
void match_resting_rate(Network& network, const Experience& held_out) {
  const std::size_t options = held_out.preferences.columns();
  const Matrix scores = loaded<Trainer>().evaluate(network, held_out);
  Values leads(held_out.size(), -std::numeric_limits<float>::max());
  for (std::size_t row = 0; row < leads.size(); ++row) {
    for (std::size_t option = 1; option < options; ++option)
      leads[row] =
          std::max(leads[row], held_out.preferences[row][option] + scores[row][option] - scores[row][0]);
  }
  std::ranges::sort(leads);
  const auto rests = static_cast<std::size_t>(std::ranges::count(held_out.taken, 0));
  if (rests > 0 && rests < leads.size()) network.output_biases[0] += (leads[rests - 1] + leads[rests]) / 2;
}

Network clone_actuator(const ActionSpace& space, const learner::Examples& examples, std::size_t index,
                       const CloningOptions& options) {
  const Actuator& actuator = space.layout().schema().actuators()[index];
  Network fresh = fresh_network(space.shape(index, options.units), options.seed + index);
  Experience taught(fresh, space.most_options(index));
  Experience held_out = taught;
  Offer offer;
  for (std::size_t row = 0; row < examples.size(); ++row) {
    const learner::Example& example = examples[row];
    space.offer(index, example.situation, offer);
    if (offer.options.empty() || !space.take(index, example.situation, actuator.in(example.action), offer))
      continue;
    (example.fold == 0 ? held_out : taught).add(examples.features()[row], offer, example.weight);
  }
  if (taught.size() == 0) taught = held_out;
  if (held_out.size() == 0) held_out = taught;
  if (taught.size() == 0) return fresh;

  scale_inputs(fresh, examples.features(), taught);
  Network best = fresh;
  double least = std::numeric_limits<double>::infinity();
  for (const double rate : options.rates) {
    Network network = fresh;
    const std::size_t batch = std::clamp<std::size_t>(taught.size() / 100, 16, 256);
    const double loss = train_until_overfit(network, taught, held_out,
                                            {TrainOptions::Method::imitate, 1, batch, rate, options.seed});
    if (loss < least) best = std::move(network);
    least = std::min(least, loss);
  }
  if (actuator.kind != Kind::category && space.most_options(index) > 1) match_resting_rate(best, held_out);
  return best;
}

}  // namespace
}  // namespace neural

Result<Cloned<Driver>> clone_with_network(const Recording& recording, const CloningOptions& options) {
  using namespace neural;
  if (options.units == 0 || options.units % Network::block != 0 || options.units > Network::most_units)
    return Error{"a layer has a multiple of 32 units, up to 256"};
  if (Status fits = recording.check(); !fits) return fits.error();
  return attempt([&]() -> Cloned<Driver> {
    const learner::Episodes episodes = learner::shared(recording.episodes);
    NetworkDriver::Model model{ActionSpace(recording),
                               std::vector<Network>(recording.schema.actuators().size())};
    const auto perception = learner::Perception::bare(model.space.layout().schema());
    learner::Examples examples(perception, episodes, {});
    examples.perceive(options.threads);
    if (examples.size() == 0) throw Refusal("there is nothing to learn from: no sample is a teacher's");
    parallel_for(model.networks.size(), options.threads, [&](std::size_t index) {
      model.networks[index] = clone_actuator(model.space, examples, index, options);
    });
    return std::make_unique<NetworkDriver>(std::move(model));
  });
}

}  // namespace understudy
