#pragma once

#include "learner/policy.hpp"
#include "playbook/teaching/take.hpp"

// From several takes of one player to a rule that reacts.
namespace understudy {

struct Scouting;

/// Null unless a defence can be called against him.
const Scouting* calls_against(const Play& play, PlayerId player);

/// The opponents for a take, counted from 0. The first are as drawn. The later ones play man and zone in
/// turn where a defence can be called, and elsewhere stand a few steps from where they were drawn.
Play look_for(const Play& play, PlayerId player, std::size_t take);

/// A few takes say too little about what to ignore, so he practises against many other looks. In each he
/// repeats the take in which the opponents around him behaved most alike. The policy learns from all of it,
/// and keeps the takes.
Policy learn_from_takes(std::span<const Take::Shown> takes, LoadedFiles files, const Effort& effort = {});

/// His rules with that policy. It does his running, and he plays the ball as he was shown.
std::vector<WrittenStep> steps_learned(std::span<const Take::Shown> takes,
                                       const std::filesystem::path& policy);

/// Those that his policy was taught by, if he lines up where he did in them.
std::vector<Take::Shown> takes_behind(const Play& play, PlayerId player, const LoadedFiles& files);

}  // namespace understudy
