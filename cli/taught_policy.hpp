#pragma once

#include "common/refusal.hpp"
#include "learner/policy.hpp"

namespace understudy::cli {

/// For a command that works on a policy's samples.
inline Policy load_taught_policy(const std::filesystem::path& file) {
  Policy policy = must(Policy::load(file));
  if (policy.is_shipped() && policy.sample_count() == 0)
    throw Refusal(file.string() +
                  ": a shipped policy holds no samples; use the policy that it was made from");
  return policy;
}

}  // namespace understudy::cli
