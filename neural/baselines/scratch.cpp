#include "neural/baselines.hpp"
#include "neural/baselines/network_driver.hpp"
#include "neural/training/reinforce.hpp"

namespace understudy {

Result<FromScratch> train_from_scratch(const Recording& examples, const MakeEnvironment& make,
                                       TuneOptions options) {
  using namespace neural;
  constexpr std::size_t units = 64;
  options.regimen.loyalty = 0;  // There is no clone to be loyal to.
  return attempt([&] {
    const Menu menu(examples);
    Pupil pupil{.layout = menu.layout(), .learns_spreads = true};
    for (std::size_t actuator = 0; actuator < examples.schema.actuators().size(); ++actuator) {
      pupil.networks.push_back(fresh_network(menu.shape(actuator, units), options.seed + actuator));
      pupil.most_options.push_back(menu.most_options(actuator));
    }
    pupil.explorer = [&](std::vector<Network> networks) {
      return std::make_unique<NetworkDriver>(NetworkDriver::Brain{menu, std::move(networks), true});
    };
    Lanes lanes(make, options);
    Reinforced result = reinforce(pupil, lanes, options);
    return FromScratch{
        std::make_unique<NetworkDriver>(NetworkDriver::Brain{menu, std::move(result.networks)}),
        std::move(result.rounds)};
  });
}

}  // namespace understudy
