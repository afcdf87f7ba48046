#include "engine/arena.hpp"

#include <algorithm>
#include <deque>

#include "engine/engine.hpp"
#include "engine/held_intent.hpp"
#include "engine/team_game.hpp"

namespace understudy {
namespace {

/// What the seated players were last told, and which of them want to be told again.
struct Bench {
  std::vector<HeldIntent> held;
  std::deque<PlayerId> asking;
};

/// Acts as a LearnedRule does, but leaves its decisions to be made before the tick is played.
class Asking final : public CopyableRule<Asking> {
 public:
  explicit Asking(Bench& bench) : bench_(&bench) {}

  std::string_view name() const override { return "learned"; }
  void start(const Turn& turn) override { bench_->held[turn.self].drop(); }
  void steer(const Turn& turn, Intent& intent) override {
    if (HeldIntent& held = bench_->held[turn.self]; held.due(turn.game, turn.world, turn.self)) {
      bench_->asking.push_back(turn.self);
    } else {
      intent = held.take();
    }
  }

 private:
  Bench* bench_;
};

class Arena final : public Environment {
 public:
  Arena(const Game& game, std::vector<std::string> rewards, SetUpBout set_up, bool yields, Schema schema)
      : game_(game),
        rewards_(std::move(rewards)),
        set_up_(std::move(set_up)),
        yields_(yields),
        step_{Situation(std::move(schema))} {}

  std::vector<std::string> rewards() const override { return rewards_; }

  const Step& reset(std::uint64_t seed) override {
    bout_ = set_up_(std::make_unique<Asking>(bench_), seed);
    bench_ = {std::vector<HeldIntent>(bout_.world.players.size())};
    game_.earnings(bout_.world, bout_.team, earned_);
    intents_ = gather_intents(game_, bout_.world);
    return play_on();
  }

  const Step& step(const Action& action) override {
    if (step_.ending != Ending::unfinished) return play_on();
    Intent intent = game_.intent_of(action, bout_.world, step_.agent);
    intent.yields = yields_;
    bench_.held[step_.agent].hold(intent);
    intents_[step_.agent] = bench_.held[step_.agent].take();
    bench_.asking.pop_front();
    return play_on();
  }

  Values style() const override {
    const auto* counted = dynamic_cast<const TeamGame*>(&game_);
    Values measures;
    for (const Measure& measure :
         (counted != nullptr ? counted->statistics(bout_.world, bout_.team) : Statistics{}).measures) {
      if (measure.style) measures.push_back(measure.over > 0 ? static_cast<float>(measure.value()) : absent);
    }
    return measures;
  }

 private:
  Ending ending() const {
    if (game_.outcome(bout_.world)) return Ending::terminated;
    return bout_.world.time < bout_.seconds ? Ending::unfinished : Ending::truncated;
  }

  const Step& play_on() {
    while ((step_.ending = ending()) == Ending::unfinished && bench_.asking.empty()) {
      apply_intents(game_, bout_.world, intents_);
      intents_ = gather_intents(game_, bout_.world);
    }
    if (!bench_.asking.empty()) step_.agent = bench_.asking.front();
    game_.sense(bout_.world, step_.agent, step_.situation);
    step_.rewards = earned_;
    game_.earnings(bout_.world, bout_.team, earned_);
    std::ranges::transform(earned_, step_.rewards, step_.rewards.begin(), std::minus{});
    return step_;
  }

  const Game& game_;
  std::vector<std::string> rewards_;
  SetUpBout set_up_;
  bool yields_;
  Bench bench_;
  Bout bout_;
  std::vector<Intent> intents_;
  Values earned_;
  Step step_;
};

}  // namespace

std::unique_ptr<Environment> arena(const Game& game, std::vector<std::string> rewards, SetUpBout set_up,
                                   bool yields, const std::optional<Schema>& schema) {
  return std::make_unique<Arena>(game, std::move(rewards), std::move(set_up), yields,
                                 schema.value_or(game.schema()));
}

}  // namespace understudy
