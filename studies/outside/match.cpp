#include "studies/outside/match.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "core/random.hpp"
#include "engine/agent_driver.hpp"
#include "learner/inspect.hpp"

namespace understudy::outside {
namespace {

using EventKind = wire::Event::Kind;

constexpr std::size_t most_events = 5'000'000;
constexpr std::size_t most_agents = 100'000;
constexpr float greatest_reward = 1e9F;

/// The first thing that sets a policy's schema apart from a game's.
std::string difference(const Schema& policy, const Schema& game) {
  const auto among = [](const auto& own, const auto& games, const std::string& kind) -> std::string {
    const auto [one, other] = std::ranges::mismatch(own, games);
    if (one == own.end())
      return other == games.end() ? "" : "it lacks the " + kind + " " + in_quotes(other->name);
    return "its " + kind + " " + in_quotes(one->name) +
           (find_named(games, one->name) == nullptr ? " is not in the game" : " is declared otherwise");
  };
  for (const std::string& found : {among(policy.sensors(), game.sensors(), "sensor"),
                                   among(policy.actuators(), game.actuators(), "actuator")}) {
    if (!found.empty()) return found;
  }
  return "its origin, mirror or zoom differs";
}

}  // namespace

void check_policy_for(const Program& program, const Policy& policy, const std::string& name) {
  if (policy.schema() == program.schema()) return;
  throw Refusal(Error{formatted("{}: this policy is not for {}: {}", name, program.name(),
                                difference(policy.schema(), program.schema())),
                      ErrorCode::other_schema});
}

Contestant Contestant::of(const Program& program, const Policy& policy) {
  Contestant made{"the policy", {}, policy.step_seconds().value_or(0)};
  // The game asks as often as its own agent would decide.
  std::optional<double> interval = program.facts().decision_seconds;
  if (interval) interval = std::max(*interval, made.step_seconds);
  made.driver = agent_driver(policy, interval);
  for (const PolicySummary::Part& part : summarise(policy).parts) made.tolerances.push_back(part.tolerance);
  return made;
}

Contestant Contestant::scripted(const Program& program, const std::string& name) {
  const std::vector<std::string>& scripts = program.facts().scripts;
  if (scripts.empty()) throw Refusal(program.name() + " names no script of its own");
  auto found = name.empty() ? scripts.begin() : std::ranges::find(scripts, name);
  if (found == scripts.end()) found = std::ranges::find(scripts, lower_case(name), lower_case);
  if (found == scripts.end())
    throw Refusal(
        formatted("{} has no script {}; choose {}", program.name(), in_quotes(name), one_of(scripts)));
  return {.name = *found, .script = static_cast<int>(found - scripts.begin())};
}

Contestant Contestant::named(const Program& program, const std::string& name) {
  const bool file = std::ranges::count(program.facts().scripts, name) == 0 &&
                    (std::filesystem::path(name).has_extension() || std::filesystem::is_regular_file(name));
  if (!file) return scripted(program, name);
  const Policy policy = must(Policy::load(name));
  check_policy_for(program, policy, name);
  Contestant loaded = of(program, policy);
  loaded.name = name;
  return loaded;
}

Match::Match(std::shared_ptr<Program> program, std::array<const Contestant*, 2> sides, std::uint64_t seed)
    : program_(std::move(program)), sides_(sides), seed_(seed), turn_{Situation(program_->schema())} {
  if (program_->facts().sides == 1) sides_[1] = sides_[0];
  for (Part& part : parts) part.rewards.resize(program_->facts().rewards.size());
  copy_ = program_->take();
  copy_->doing = formatted("in the match with seed {}", seed);
  // So short a message only waits to be sent, and cannot fail.
  copy_->send(wire::Match{
      seed, {sides_[0]->script, sides_[0]->step_seconds}, {sides_[1]->script, sides_[1]->step_seconds}});
}

Match::~Match() {
  if (copy_) program_->give_back(nullptr);
}

void Match::require(const Status& status) const {
  if (!status) copy_->refuse(status.error().message);
}

const Match::Turn* Match::play_on() {
  while (copy_) {
    copy_->receive(event_);
    if (++events_ > most_events)
      copy_->refuse("it has sent five million ticks and rewards; a match must end sooner");
    if (event_.side >= program_->facts().sides) copy_->refuse("it named a side that it does not have");
    switch (event_.kind) {
      case EventKind::question:
        if (take_question()) return &turn_;
        break;
      case EventKind::sample:
        take_sample();
        break;
      case EventKind::shadow:
        take_shadow();
        break;
      case EventKind::broken:
        if (const auto episode = std::exchange(player().episode, std::nullopt))
          parts[event_.side].episodes[*episode].ending = Ending::terminated;
        break;
      case EventKind::reward:
        take_reward();
        break;
      case EventKind::over:
        ++copy_->matches;
        copy_->doing = formatted("after the match with seed {}", seed_);
        program_->give_back(std::move(copy_));
        break;
      default:
        copy_->refuse(event_.kind == EventKind::failure ? event_.message : "it sent a message out of turn");
    }
  }
  return nullptr;
}

Match::Player& Match::player() {
  Player& found = players_.try_emplace(event_.agent, event_.side).first->second;
  if (found.side != event_.side) copy_->refuse("one of its agents changed sides");
  if (players_.size() > most_agents) copy_->refuse("it has more than " + counted(most_agents, "agent"));
  return found;
}

Sample& Match::add_sample() {
  std::vector<Episode>& episodes = parts[event_.side].episodes;
  std::optional<std::size_t>& episode = player().episode;
  if (!episode) {
    episode = episodes.size();
    episodes.push_back({.labels = {{"agent", std::to_string(event_.agent)}}, .ending = Ending::truncated});
  }
  std::vector<Sample>& samples = episodes[*episode].samples;
  // A game that gives no pace has one tick for each of the teacher's samples.
  const double step = sides_[event_.side]->step_seconds;
  const double time = !program_->facts().decision_seconds && step > 0
                          ? step * static_cast<double>(samples.size())
                          : event_.time;
  if (!(time >= (samples.empty() ? 0 : samples.back().time) && std::isfinite(time)))
    copy_->refuse("its time went backwards");
  return samples.emplace_back(time);
}

bool Match::take_question() {
  const Contestant& side = *sides_[event_.side];
  if (side.script >= 0) copy_->refuse("it asked about a side that its script plays");
  require(program_->schema().check_situation(event_.situation));
  Player& asking = player();
  turn_.situation.assign(event_.situation);
  turn_.agent = event_.agent;
  turn_.fresh = !asking.episode;
  Sample& sample = add_sample();
  sample.driver = DrivenBy::policy;
  if (side.keeps_shadows) sample.situation = event_.situation;
  if (!side.driver) return true;
  if (!asking.driver) asking.driver = side.driver;
  if (turn_.fresh)
    asking.driver->reset(Random(seed_, 2 * parts[event_.side].episodes.size() + event_.side).next());
  const Decision& decision = asking.driver->decide(turn_.situation);
  must(decision.status);
  answer(decision.action, decision.quality);
  return false;
}

void Match::answer(const Action& action, float quality) {
  Player& asking = player();
  Part& part = parts[asking.side];
  part.episodes[*asking.episode].samples.back().action = action.values();
  part.quality.add(asking.quality = quality);
  copy_->send(wire::Answer{action.values(), quality});
}

void Match::take_sample() {
  if (sides_[event_.side]->script < 0)
    copy_->refuse("it taught a side that it was asked to leave to the command");
  require(program_->schema().check_situation(event_.situation));
  require(program_->schema().check_action(event_.action, event_.situation));
  Sample& sample = add_sample();
  sample.situation = event_.situation;
  sample.action = event_.action;
}

void Match::take_shadow() {
  const Values& tolerances = sides_[event_.side]->tolerances;
  const Player& shadowed = player();
  if (tolerances.empty() || !shadowed.episode) return;
  if (event_.action.size() != program_->schema().action_size())
    copy_->refuse("it showed an action of the wrong size");
  Part& part = parts[event_.side];
  Sample& sample = part.episodes[*shadowed.episode].samples.back();
  part.shadowed.add(shadowed.quality,
                    same_within(program_->schema(), tolerances, event_.action, sample.action));
  if (!sides_[event_.side]->keeps_shadows) return;
  require(program_->schema().check_action(event_.action, sample.situation));
  sample.action = event_.action;
  sample.driver = DrivenBy::teacher;
}

void Match::take_reward() {
  Part& part = parts[event_.side];
  if (event_.reward >= part.rewards.size()) copy_->refuse("it gave a reward that it does not have");
  if (!(std::abs(event_.amount) <= greatest_reward)) {
    copy_->refuse(formatted("the reward {} was {}; a reward must be a number within a billion of 0",
                            in_quotes(program_->facts().rewards[event_.reward]), event_.amount));
  }
  part.rewards[event_.reward] += event_.amount;
  if (const std::optional<std::size_t> episode = player().episode; episode && event_.reward == 0)
    part.episodes[*episode].samples.back().reward += event_.amount;
}

}  // namespace understudy::outside
