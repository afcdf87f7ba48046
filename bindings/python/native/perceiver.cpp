#include "bindings/python/native/values.hpp"
#include "learner/fit.hpp"
#include "learner/policy.hpp"

namespace understudy::python {
namespace {

struct Perceiver {
  explicit Perceiver(const Policy& policy)
      : perception(policy.fit()->main().perception), seen(policy.schema()), done(policy.schema()) {}

  nb::object perceive(const Named& situation, const std::optional<Named>& last_action) {
    fill(seen, situation);
    must(seen.check());
    if (last_action) {
      fill(done, *last_action);
    } else {
      done.assign(Values(done.values().size(), absent));
      memory = {};
    }
    perception.perceive(seen.values(), done.values(), 1, memory, percept);
    return array_of(percept.row, {percept.row.size()});
  }

  learner::Perception perception;
  learner::Memory memory;
  learner::Percept percept;
  Situation seen;
  Action done;
};

}  // namespace

void bind_perceivers(nb::module_& module) {
  nb::class_<Perceiver>(module, "Perceiver", "Gives another method the features that a policy learned from.")
      .def(nb::init<const Policy&>(), "policy"_a)
      .def("__call__", &Perceiver::perceive, "situation"_a, "last_action"_a = nb::none(),
           "Call it for each step in turn. With no last action, an episode begins.")
      .def_prop_ro("names",
                   [](const Perceiver& own) {
                     std::vector<std::string> names(own.perception.size());
                     for (std::size_t at = 0; at < names.size(); ++at)
                       names[at] = own.perception.description(at).name;
                     return names;
                   })
      .def_prop_ro(
          "present_count", [](const Perceiver& own) { return own.perception.present_size(); },
          "How many of the first features are of the present alone.");
}

}  // namespace understudy::python
