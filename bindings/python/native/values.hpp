#pragma once

#include <nanobind/typing.h>

#include "bindings/python/native/binding.hpp"
#include "core/situation.hpp"

// Situations and actions as dictionaries of Python and NumPy values.
namespace understudy::python {

using Named = nb::typed<nb::dict, nb::str, nb::any>;

/// These clear what they fill. A wrong name or size is reported when it is used.
void fill(Situation& situation, const Named& sensors);
void fill(Action& action, const Named& actuators);

Named situation_dict(const Schema& schema, ValueView situation);
Named action_dict(const Schema& schema, ValueView action);
nb::object value_of(const Channel& channel, ValueView values);
/// A copy.
nb::object array_of(ValueView values, std::initializer_list<std::size_t> shape);

/// A number, or anything of numbers that NumPy takes. A refusal has the name.
Values values_of(const std::string& name, nb::handle numbers);

}  // namespace understudy::python
