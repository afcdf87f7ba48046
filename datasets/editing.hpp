#pragma once

#include <array>
#include <string_view>

#include "core/episode.hpp"

// Whole recordings made from others.
namespace understudy {

/// Only what a teacher drove. An episode is cut where a policy took over.
Recording teachers_part(const Recording& recording);

/// Gives sensors and actuators new names, also wherever the schema mentions them. Returns the old names that
/// it does not have.
std::vector<std::string> rename_channels(Recording& recording,
                                         const std::map<std::string, std::string>& names);

/// The rest, and then a random share of the plays, each with its episodes in their order. A play is an
/// episode with those of its team-mates, or with `label`, all that have one value of that. With two or more,
/// neither is empty.
std::array<Recording, 2> split_by_episode(Recording recording, double share, std::uint64_t seed,
                                          const std::string& label = {});

/// Whether some episodes earned more than others.
bool rewards_differ(const Recording& recording);
/// Scales each episode's weights by its rank in total reward, from a tenth for the worst to 1 for the best.
void favour_rewards(Recording& recording);

// An inferred schema's categories are words out of its samples, and must not outlive them. A declared
// schema's are the game's own, which it goes on declaring.

inline constexpr std::string_view inferred_label = "schema";

/// If its schema was inferred, the recording without the categories that no sample has. With `keep_places`,
/// which a tuned network needs, they only lose their words.
Recording without_unused_categories(Recording recording, bool keep_places);

}  // namespace understudy
