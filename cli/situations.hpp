#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "learner/inspect.hpp"

// How the commands that look inside a policy are given a situation, and how they print recorded ones.
namespace understudy::cli {

struct SituationSource {
  std::string text;
  Inputs inputs = command_inputs();
  std::string episode;
  double time = 0;

  /// Adds --situation, or else --from with --episode, --time and the options for reading files.
  void add_options(Command& command);
  Situation load(const Schema& schema) const;
};

nlohmann::json moment_json(const Schema& schema, const Moment& moment);
std::string moment_text(const Schema& schema, const Moment& moment);

/// Compact JSON with numbers rounded for reading.
std::string brief(nlohmann::json value);

}  // namespace understudy::cli
