#pragma once

#include <filesystem>

#include "core/replacing.hpp"
#include "engine/palette.hpp"
#include "engine/play/practice_plan.hpp"
#include "playbook/editing/rehearsal.hpp"

namespace understudy {

/// With its plays' files named in full, and the reverse.
PracticePlan open_practice_plan(const std::filesystem::path& file);
void store_practice_plan(PracticePlan plan, const std::filesystem::path& file, Force force = {});

/// Under the play's name, with its notes.
PracticePlan::Block block_of(Play play, double minutes = 0);
/// The minutes before that block, or with none the whole plan's.
double minutes_before(const PracticePlan& plan, std::size_t block = PracticePlan::most_blocks);
/// Such as "0:10 to 0:25". Empty for a block of no length.
std::string slot_of(const PracticePlan& plan, std::size_t block);
/// Such as "6 players, 4 cones, 2 yellow bibs".
std::string needs_of(const Play& play);

/// Each block's play, run once. Refuses one that cannot run.
using Rehearsals = std::vector<std::optional<Rehearsal>>;
Rehearsals rehearsals_of(const PracticePlan& plan, const Progress& progress = {});

inline constexpr Vec2 portrait_page{612, 792};
/// A row for each block, with its time, diagram, notes and kit, on Letter pages.
std::vector<Scene> sheet_of(const PracticePlan& plan, const Rehearsals& rehearsals,
                            const Palette& palette = paper_palette);

}  // namespace understudy
