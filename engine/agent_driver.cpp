#include "engine/agent_driver.hpp"

#include "common/refusal.hpp"
#include "sdk/agent.hpp"

namespace understudy {
namespace {

class AgentDriver final : public Driver {
 public:
  AgentDriver(Policy policy, const Agent::Options& options) : policy_(std::move(policy)), options_(options) {}

  const Schema& schema() const override { return policy_.schema(); }
  const Decision& decide(const Situation& situation) override { return agent().act(situation); }

  void reset(std::uint64_t seed) override {
    options_.seed = seed;
    agent_.reset();
  }

  Status set_difficulty(float difficulty) override {
    Status offered = agent_ ? agent_->set_difficulty(difficulty) : Policy::check_difficulty(difficulty);
    if (offered) difficulty_ = difficulty;
    return offered;
  }

  /// A world is forked as a game is rolled back.
  std::unique_ptr<Driver> clone() const override {
    auto copy = std::make_unique<AgentDriver>(policy_, options_);
    copy->difficulty_ = difficulty_;
    if (agent_) {
      std::vector<std::byte> state(agent_->state_size());
      must(agent_->save_state(state));
      must(copy->agent().restore_state(state));
    }
    return copy;
  }

 private:
  /// Made when first needed, since most drivers are only ever copied.
  Agent& agent() {
    if (!agent_) must(agent_.emplace(policy_, options_).set_difficulty(difficulty_));
    return *agent_;
  }

  Policy policy_;
  Agent::Options options_;
  float difficulty_ = 0;
  std::optional<Agent> agent_;
};

}  // namespace

Cloned<Driver> agent_driver(Policy policy, std::optional<double> tick_seconds, bool likeliest) {
  return std::make_unique<AgentDriver>(std::move(policy),
                                       Agent::Options{.pace = {tick_seconds}, .likeliest = likeliest});
}

void check_policy_for(const Game& game, const Policy& policy, const std::filesystem::path& file) {
  if (game.senses(policy.schema())) return;
  if (label_in(policy.labels(), "game") == game.name())
    throw Refusal(
        formatted("{0}: this policy was not learned from {1} with the sensors and actuators that it has now; "
                  "record {1} again, and learn from that",
                  file.string(), game.name()));
  throw Refusal(
      formatted("{0}: this policy was not learned from {1}; learn one from {1} data, or name its own game",
                file.string(), game.name()));
}

Policy load_policy_for(const Game& game, const std::filesystem::path& file) {
  Policy policy = must(Policy::load(file));
  check_policy_for(game, policy, file);
  return policy;
}

}  // namespace understudy
