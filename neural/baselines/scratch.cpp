#include "neural/baselines.hpp"
#include "neural/baselines/network_driver.hpp"
#include "neural/training/ppo.hpp"

namespace understudy {

Result<FromScratch> train_from_scratch(const Recording& examples, const MakeEnvironment& make,
                                       TuneOptions options) {
  using namespace neural;
  constexpr std::size_t units = 64;
  options.regimen.kl_penalty = 0;  // There is no clone to keep close to.
  return attempt([&] {
    const ActionSpace space(examples);
    Actors actors{.layout = space.layout(), .learns_spreads = true};
    for (std::size_t actuator = 0; actuator < examples.schema.actuators().size(); ++actuator) {
      actors.networks.push_back(fresh_network(space.shape(actuator, units), options.seed + actuator));
      actors.most_options.push_back(space.most_options(actuator));
    }
    actors.explorer = [&](std::vector<Network> networks) {
      return std::make_unique<NetworkDriver>(NetworkDriver::Model{space, std::move(networks), true});
    };
    Lanes lanes(make, options);
    PpoResult result = train_ppo(actors, lanes, options);
    return FromScratch{
        std::make_unique<NetworkDriver>(NetworkDriver::Model{space, std::move(result.networks)}),
        std::move(result.rounds)};
  });
}

}  // namespace understudy
