#include "learner/graph/trail.hpp"

namespace understudy::learner {

void append_flags(std::uint32_t value, std::size_t count, std::size_t most, Values& features) {
  if (count > most) return features.push_back(value < count ? static_cast<float>(value) : -1);
  for (std::uint32_t each = 0; each < count; ++each) features.push_back(each == value ? 1 : 0);
}

void Trail::advance(std::uint32_t made, float steps) {
  if (made != choice()) {
    std::shift_right(stretches.begin(), stretches.end(), 1);
    stretches[0] = {made};
  }
  stretches[0].steps += steps;
}

void Trail::describe(std::size_t choices, float beat, Values& features) const {
  constexpr float longest_beats = 40;
  for (const Stretch& stretch : stretches) {
    append_flags(stretch.choice, choices, &stretch == stretches.data() ? 32 : 8, features);
    features.push_back(std::sqrt(std::min(stretch.steps / beat, longest_beats)));
  }
}

}  // namespace understudy::learner
