#include "bindings/python/native/binding.hpp"

using namespace understudy::python;

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  const nb::exception<understudy::Refusal> refusal(module, "Refusal");
  bind_schemas(module);
  bind_recordings(module);
  bind_policies(module);
  bind_perceivers(module);
  bind_games(module);
  bind_experiments(module);
}
