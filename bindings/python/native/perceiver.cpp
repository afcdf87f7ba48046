#include "bindings/python/native/values.hpp"
#include "learner/features.hpp"
#include "learner/policy.hpp"

namespace understudy::python {
namespace {

struct Perceiver {
  explicit Perceiver(const Policy& policy) : layout(policy.schema()), seen(policy.schema()) {}

  nb::object perceive(const Named& situation) {
    fill(seen, situation);
    must(seen.check());
    layout.extract(seen.values(), features, order);
    return array_of(features, {features.size()});
  }

  learner::Features layout;
  Situation seen;
  Values features;
  std::vector<std::uint32_t> order;
};

}  // namespace

void bind_perceivers(nb::module_& module) {
  nb::class_<Perceiver>(module, "Perceiver", "Gives another method the features that a policy learned from.")
      .def(nb::init<const Policy&>(), "policy"_a)
      .def("__call__", &Perceiver::perceive, "situation"_a);
}

}  // namespace understudy::python
