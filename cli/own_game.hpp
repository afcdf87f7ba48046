#pragma once

#include "cli/command.hpp"
#include "learner/policy.hpp"
#include "studies/outside/program.hpp"

namespace understudy::cli {

/// The options that name a user's own game.
struct OwnGame {
  /// Call after adding --game.
  void add_options(Command& command);
  bool given() const { return !program.empty() || !environment.empty() || outside::Caller::present(); }
  /// An environment takes the policy's schema.
  std::shared_ptr<outside::Program> open(const Policy* policy) const;

  std::string program, environment;
  double patience = outside::Launch{}.patience;
};

}  // namespace understudy::cli
