#pragma once

#include "learner/perceive/examples.hpp"

// All the relations and recollections that a schema suggests. Few of them will earn their cost.
namespace understudy::learner {

template <class T>
using Described = std::vector<std::pair<T, Description>>;

/// In 3D, the axis beside x along which positions vary more: the other is taken to be up.
std::uint32_t ground_axis(const Schema& schema, const Episodes& episodes);
/// The numbers that go round a full turn, as directions, and then the vectors.
std::vector<NamedSpot> headings_of(const Examples& examples);

Described<Relation> candidate_relations(const Examples& examples);
Described<Recollection> candidate_recollections(const Examples& examples);

/// Of each sort of thing, only the first ones that the schema declares are tried.
inline constexpr std::size_t most_things = 8;

template <class T>
std::span<const T> first_few(const std::vector<T>& items, std::size_t count = most_things) {
  return std::span(items).first(std::min(items.size(), count));
}

/// The correlation from which a vector is taken to be a place's velocity.
inline constexpr float least_drift = 0.8F;

/// How well the moves of a place go with another vector: their correlation, and the move for each unit of it.
std::pair<float, float> drift_of(const Examples& examples, Spot place, const auto& vector_of) {
  double both = 0;
  double moves = 0;
  double pulls = 0;
  for (std::size_t row = 1; row < examples.size(); row += stride_for(examples.size(), 3000)) {
    const Vec move = place.in(examples[row].situation) - place.in(examples[row - 1].situation);
    const Vec pull = vector_of(examples[row - 1]);
    if (!examples[row].continues || !std::isfinite(move.dot(pull))) continue;
    // By direction alone, so that a few jumps, as at a restart, do not hide the rule.
    both += move.direction().dot(pull);
    moves += move.length();
    pulls += move.length() > 0 ? pull.length() : 0;
  }
  return pulls > 0 ? std::pair<float, float>(both / pulls, moves / pulls) : std::pair<float, float>();
}

}  // namespace understudy::learner
