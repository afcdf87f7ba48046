#pragma once

#include <functional>

#include "learner/choose/skill.hpp"

// An actuator's instances, posed as problems for its models.
namespace understudy::learner {

Query query_of(const Dataset& data, std::size_t index, const Trail* trail = nullptr);
/// The teacher's, up to each instance.
std::vector<Trail> trails_of(const Dataset& data);

/// Which choice is made, from the present alone.
Problem choosing_problem(const Dataset& data, std::uint64_t seed);
/// Whether an entity is the one that a choice aims at. It has no rows if the list was always empty.
Problem scoring_problem(const Dataset& data, std::uint32_t choice, std::uint64_t seed);
/// Given that the choice is made, whether an entity is the one.
Problem picking_problem(const Dataset& data, std::uint32_t choice, std::uint64_t seed);
/// Whether a choice takes its opening.
Problem opening_problem(const Dataset& data, std::uint32_t choice, const Opening& opening,
                        std::uint64_t seed);
/// The offsets of one choice's own instances.
Problem measuring_problem(const Dataset& own, const Amount& amount, std::uint64_t seed);

/// Which choice is made, at no more than about `limit` instances, among which changes are kept before the
/// rest. `inputs_of(instance, trail)` gives each one's inputs.
Problem timing_problem(const Dataset& data, std::size_t limit, std::uint64_t seed,
                       const std::function<ValueView(std::size_t, const Trail&)>& inputs_of);

}  // namespace understudy::learner
