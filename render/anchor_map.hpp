#pragma once

#include "render/picture.hpp"

// A sample of a game that we know only by its schema, seen from above.
namespace understudy {

/// Squared and numbered paper, with room to spare around the area.
Scene grid_around(const Box& area, const Palette& palette);
/// The agent, the anchors and the entities by name on such paper, with arrows to the points and targets that
/// he aims at. It has no shapes if the sample has none of these.
Scene anchor_map(const Schema& schema, const Sample& sample, const Look& look);
/// The same for one sample after another. It shows all of `area` too, and widens that to hold the sample, so
/// that the map soon holds still.
Scene anchor_map(const Schema& schema, const Sample& sample, const Look& look, std::optional<Box>& area);

}  // namespace understudy
