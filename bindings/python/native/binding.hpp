#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "common/refusal.hpp"
#include "learner/policy.hpp"
#include "recorder/journal.hpp"

namespace understudy::python {

namespace nb = nanobind;
using namespace nb::literals;

/// For calls that take long and touch no Python object, so that other threads can run meanwhile.
using Unhurried = nb::call_guard<nb::gil_scoped_release>;

inline Force force_of(bool replace) {
  return {replace, "pass replace=True"};
}

/// Shared with those who record to it, so that closing it can leave none of them dangling.
struct OpenJournal {
  std::shared_ptr<Journal> journal;

  const std::shared_ptr<Journal>& get() const {
    if (!journal) throw Refusal("the journal is closed");
    return journal;
  }
};

void bind_schemas(nb::module_& module);
void bind_recordings(nb::module_& module);
void bind_policies(nb::module_& module);
void bind_perceivers(nb::module_& module);
void bind_tuning(nb::module_& module, nb::class_<Policy>& policy);
void bind_experiments(nb::module_& module);
void bind_games(nb::module_& module);

}  // namespace understudy::python
