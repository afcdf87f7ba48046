#pragma once

#include "learner/inspect.hpp"
#include "render/narrator.hpp"

// What a policy says of itself, for the panels that show it.
namespace understudy::viewer {

/// A kick says more than the running that goes with it, so this is the last actuator that is in use.
std::size_t most_telling(const Explanation& why);
/// The decision in a sentence, with a choice of one of its actuators, and how that one was decided.
void draw_verdict(const Narrator& narrator, const Explanation& why, ValueView situation,
                  std::size_t& actuator);
/// What mattered, and the alternatives.
void draw_evidence(const Narrator& narrator, const Explanation& why, ValueView situation,
                   std::size_t actuator);

/// One of a list, as a picture over a sentence, with a button that selects it. Returns whether the button
/// for any `action` was pressed.
bool draw_weak_spot(const Narrator& narrator, std::size_t rank, const WeakSpot& spot,
                    std::optional<std::size_t>& selected, const char* action = nullptr);
void say_none_are_weak();

}  // namespace understudy::viewer
