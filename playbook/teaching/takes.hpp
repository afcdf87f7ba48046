#pragma once

#include "learner/policy.hpp"
#include "playbook/teaching/take.hpp"

// From several takes of one player to a rule that reacts.
namespace understudy {

/// The opponents for a take, counted from 0. The first are as drawn. The later ones play man and zone in
/// turn where a defence can be called, and elsewhere stand a few steps from where they were drawn.
Play look_for(const Play& play, PlayerId player, std::size_t take);

/// Learns from the takes, and from any policy that he was taught by earlier ones.
Policy learn_from_takes(std::span<const Take::Shown> takes, LoadedFiles files,
                        const Policy* earlier = nullptr, const Effort& effort = {});

/// His rules with that policy. It does his running, and he plays the ball as he was shown.
std::vector<WrittenStep> steps_learned(std::span<const Take::Shown> takes,
                                       const std::filesystem::path& policy);

/// The policy that he plays by, if takes taught it.
const Policy* policy_from_takes(const Play& play, PlayerId player, const LoadedFiles& files);

}  // namespace understudy
