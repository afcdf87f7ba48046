#include "bindings/python/native/binding.hpp"
#include "datasets/json.hpp"
#include "studies/experiment/comparison.hpp"

namespace understudy::python {

void bind_experiments(nb::module_& module) {
  using experiment::Comparison;
  nb::class_<Comparison>(module, "Comparison", "What `compare` is built on. Results are JSON text.")
      .def(nb::init<const std::filesystem::path&>(), "experiment"_a)
      .def(
          "key",
          [](const Comparison& comparison, std::size_t run) { return comparison.runs().at(run).key(); },
          "run"_a)
      .def(
          "perform",
          [](const Comparison& comparison, std::size_t run) { return json_text(comparison.perform(run)); },
          "run"_a, Unhurried())
      .def("open", &Comparison::open, "folder"_a, "afresh"_a)
      .def(
          "keep",
          [](Comparison& comparison, std::size_t run, std::string_view result) {
            comparison.keep(run, parse_json(result));
          },
          "run"_a, "result"_a)
      .def(
          "finish", [](const Comparison& comparison) { return json_text(comparison.finish()); }, Unhurried());
}

}  // namespace understudy::python
