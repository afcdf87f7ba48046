#pragma once

#include "core/driver.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy {

/// The team plays that a team's leader may call. It begins with the first.
std::vector<std::string> calls_of(const Play& play, int team);

/// A checked play's team plays with their rules made, which every copy of a world shares.
class Script {
 public:
  Script(Play play, Workshop& workshop);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  const Play& play() const { return play_; }
  const TeamPlay& named(std::string_view name) const { return *find_named(play_.team_plays, name); }
  /// For a step of one of this script's own tasks.
  const RuleStep& rules_of(const WrittenStep& step) const { return rules_.at(&step); }
  /// Null unless the play names one.
  const Cloned<Driver>& caller() const { return caller_; }

 private:
  Play play_;
  std::map<const WrittenStep*, RuleStep> rules_;
  Cloned<Driver> caller_;
};

}  // namespace understudy
