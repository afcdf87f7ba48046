#pragma once

#include "engine/play/play.hpp"
#include "engine/world.hpp"

// Who fills which role of a team play.
namespace understudy {

using Members = std::vector<PlayerId>;

/// Those of the team who are still in the game.
Members members_of(const World& world, int team);

/// Fills the roles by best fit, in their order. Whoever held a role `before` keeps it, unless an earlier role
/// needs him. A role that nobody can fill is left short.
Cast cast_for(const TeamPlay& play, const Members& members, const World& world, const Cast& before = {});

/// The roles that a task's `who` stands for. Empty for everyone.
std::vector<std::string> roles_meant(const TeamPlay& play, const std::string& who);
Members doers_of(const TeamPlay& play, const TeamPlay::Task& task, const Cast& cast, const Members& members);

}  // namespace understudy
