#pragma once

#include "engine/play/rule_type.hpp"

// Edits of a team play that keep it whole: whatever named a thing follows it, or goes with it.
namespace understudy {

/// With one role and one state, in which that role waits. Given a player, the role is for his kind.
void add_team_play(Play& play, std::optional<PlayerId> player = {});
void rename_team_play(Play& play, std::size_t index, const std::string& name);
void remove_team_play(Play& play, std::size_t index);

void add_role(TeamPlay& team_play);
void add_sub_team(TeamPlay& team_play);
/// Of a role or a sub-team.
void rename_doer(TeamPlay& team_play, std::string from, const std::string& to);
void remove_doer(TeamPlay& team_play, std::string name);

/// The state before it leads to it, unless that already leads somewhere.
void add_state(TeamPlay& team_play);
void rename_state(TeamPlay& team_play, std::size_t index, const std::string& name);
void remove_state(TeamPlay& team_play, std::size_t index);

/// The roles and sub-teams that have no task in the state, but for the one in `task`. Empty is everyone.
std::vector<std::string> free_doers(const TeamPlay& team_play, const TeamPlay::State& state,
                                    const TeamPlay::Task* task = nullptr);
TeamPlay::Task new_task(const std::string& who);
/// Takes out the transitions whose event the state can no longer have.
void mend_transitions(TeamPlay::State& state);

/// The game's events and conditions, and the signals of the file's plays.
std::vector<std::string> events_in_tasks(const Play& play);
/// The same, and those that the state has of its own.
std::vector<std::string> events_in(const Play& play, const TeamPlay::State& state);
std::vector<std::string> targets_in(const Play& play, const TeamPlay& team_play, const RuleType& type);
std::vector<const RuleType*> task_rules(const Play& play);
/// With all that it requires set to something that will do.
WrittenRule new_task_rule(const Play& play, const TeamPlay& team_play, const RuleType& type);

}  // namespace understudy
