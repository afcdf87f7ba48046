#pragma once

#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/game.hpp"
#include "engine/play/grammar.hpp"

namespace understudy::soccer {

const Artist& artist();
const Controls& controls();
const Grammar& grammar();
/// A `pass` or a `shoot`.
Cloned<Rule> kick_rule(const Parameters& given);

/// One tick. A play's cues are announced, and a ball on a track follows it with no referee.
void advance_play(World& world, std::span<const Intent> intents);

}  // namespace understudy::soccer
