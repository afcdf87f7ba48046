#pragma once

#include <filesystem>
#include <iostream>

#include <nlohmann/json.hpp>

#include "core/work.hpp"
#include "datasets/json.hpp"
#include "learner/policy.hpp"

// What several commands print.
namespace understudy::cli {

/// A bar on standard error that is erased when the work is done. It is drawn only on a terminal.
Progress progress_bar(const std::string& label);

/// Without `indent` it is one line.
void print_json(const auto& report, int indent = -1) {
  std::cout << json_text(report, indent) << '\n';
}

/// The report if --json was given, or else the text.
void print_report(bool json, const auto& report, std::string_view text, int indent = -1) {
  if (json) return print_json(report, indent);
  std::cout << text;
}

/// What a policy that was just written holds.
void print_policy(bool json, const Policy& policy, const std::filesystem::path& file);

}  // namespace understudy::cli
