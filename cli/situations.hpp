#pragma once

#include <filesystem>
#include <string>

#include <CLI/CLI.hpp>
#include <nlohmann/json_fwd.hpp>

#include "learner/inspect.hpp"

// How the commands that look inside a policy are given a situation, and how they print recorded ones.
namespace understudy::cli {

struct SituationSource {
  std::string text;
  std::filesystem::path recording;
  std::string episode;
  double time = 0;

  /// Adds --situation, or else --from with --episode and --time.
  void add_options(CLI::App& command);
  Situation load(const Schema& schema) const;
};

/// A recording's situations in the policy's schema. Its actions, which the policy may not know, are put at
/// rest.
Recording read_for(const Schema& schema, const std::filesystem::path& file);

nlohmann::json moment_json(const Schema& schema, const Moment& moment);
std::string moment_text(const Schema& schema, const Moment& moment);

/// Compact JSON with numbers rounded for reading.
std::string brief(nlohmann::json value);
void print(const nlohmann::json& document);

}  // namespace understudy::cli
