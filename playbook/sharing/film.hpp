#pragma once

#include "engine/footage.hpp"
#include "playbook/sharing/practice.hpp"
#include "render/picture_file.hpp"

// Plays in motion, over the lines that they were drawn with.
namespace understudy {

/// The play's diagram, widened to hold the end of a pass.
Box stage_of(const Rehearsal& rehearsal);

/// One block after another, under its name and over its notes, in frames of 4 by 3. It refers to both.
Animation film_of(const PracticePlan& plan, const Rehearsals& rehearsals, double frame_rate,
                  const Palette& palette = screen_palette);

/// For 3D, with its lines and names on the ground. It lasts as long as the play does.
Footage footage_of(const Rehearsal& rehearsal, std::uint64_t seed = 1, const Progress& progress = {});

}  // namespace understudy
