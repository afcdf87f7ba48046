#include "learner/move/practice.hpp"

#include "learner/move/rollout.hpp"
#include "learner/score/dense.hpp"

namespace understudy::learner {
namespace {

// These were chosen on held-out games of NFL tracking, and serve every game.
constexpr std::size_t horizon = 25;  ///< Beats.
/// A batch is cut into parts whatever the count of threads, so that it changes no result.
constexpr std::size_t parts = 4;
constexpr std::size_t steps_a_part = 350;
constexpr double passes = 110;
constexpr double most_batches = 3700;
constexpr double fewest_batches = 300;
/// For this share of the first network's batches, one fold is held out, to measure the misses. The draft
/// comes then.
constexpr double held_out_share = 0.3;
constexpr float first_rate = 0.012F;
constexpr float weight_decay = 0.05F;
/// The weights that are kept are a mean over about this share of the batches so far.
constexpr float averaging = 0.25F;
constexpr double most_stretch = 0.15;

// The shares of the roll-outs in which a team plays together, and in which it is told its scene's plan.
constexpr double together_share = 0.75;
constexpr double planned_share = 0.4;
constexpr float plan_noise = 1.5F;
constexpr float plan_rate = 0.25F;
constexpr std::size_t kept_plans = 256;

using Plan = std::array<float, Sight::plan_size>;

class Training {
 public:
  /// Of one network.
  Training(const Tracks& tracks, const Movement* start, std::size_t network, const LearnOptions& options)
      : tracks_(tracks),
        examples_(tracks.examples()),
        seed_(Random(options.seed, network).next()),
        movement_(start != nullptr ? *start : untrained(seed_)),
        weights_(1, movement_.attention.weight_count()),
        transposed_(weights_.values.columns()) {
    std::copy_n(&movement_.weights[network % movement_.networks() * transposed_.size()], transposed_.size(),
                weights_.values[0].begin());
    movement_.weights.assign(weights_.values[0].begin(), weights_.values[0].end());
    movement_.mirror = mirror_for(examples_.schema(), options);
    movement_.misses.assign(horizon, tracks.stride);
    for (std::size_t part = 0; part < parts; ++part) parts_.push_back({Rollout(tracks, movement_)});
    weigh_starts();
  }

  /// The weights that are kept move `averaging_share` of the way to those in training.
  void train(std::size_t batch, float rate, float averaging_share, bool holding_out, unsigned threads) {
    movement_.attention.transpose(weights_.values[0].data(), transposed_.data());
    parallel_for(parts, threads, [&](std::size_t part) {
      practise(Random(seed_, batch * parts + part), holding_out, parts_[part]);
    });
    const std::span gradient = weights_.gradient[0];
    std::ranges::fill(gradient, 0);
    for (const Part& part : parts_) {
      add_to(gradient, part.gradient);
      for (const auto& [scene, slope] : part.plans) revise(plans_[scene], slope);
      for (std::size_t age = 0; age < horizon; ++age) {
        if (part.counts[age] > 0)
          movement_.misses[age] += (part.misses[age] / part.counts[age] - movement_.misses[age]) / 50;
      }
    }
    // One wild roll-out must not undo the rest, so every batch has the same say.
    const float length = length_of(gradient);
    if (!(length > 0) || std::isinf(length)) return;
    for (float& slope : gradient) slope /= length;
    bias_ *= 0.999F;
    weights_.step(rate * std::sqrt(1 - bias_), rate * weight_decay);
    for (std::size_t at = 0; at < gradient.size(); ++at)
      movement_.weights[at] += averaging_share * (weights_.values[0][at] - movement_.weights[at]);
  }

  /// The misses on the fold that was held out.
  Values held_out_misses() {
    constexpr std::size_t trials = 400;
    Random random(~seed_);
    Values sums(horizon);
    Values counts(horizon);
    for (std::size_t trial = 0; trial < trials * fold_count; ++trial) {
      const std::uint32_t row = draw_start(random);
      if (examples_[row].fold != 0) continue;
      parts_[0].rollout.play({tracks_.cast(movement_.sight, row), horizon, trial % 2 == 0},
                             movement_.weights.data());
      parts_[0].rollout.tally(sums, counts);
    }
    Values misses = movement_.misses;
    for (std::size_t age = 0; age < horizon; ++age) {
      if (counts[age] > 0) misses[age] = sums[age] / counts[age];
    }
    return misses;
  }

  Movement finished(Values misses) const {
    Movement movement = movement_;
    movement.misses = std::move(misses);
    const std::size_t images = movement.mirror ? 2 : 1;
    movement.plans = Matrix(0, images * Sight::plan_size);
    for (Random random; movement.plans.rows() < kept_plans;) {
      const std::size_t scene = scene_of(tracks_.cast(movement.sight, draw_start(random)));
      for (std::size_t image = 0; image < images; ++image) movement.plans.append(plans_[scene ^ image]);
    }
    return movement;
  }

 private:
  struct Part {
    Rollout rollout;
    Values gradient, misses, counts;
    std::vector<std::pair<std::size_t, Plan>> plans;  ///< The gradients at the scenes' plans.
  };

  Movement untrained(std::uint64_t seed) const {
    constexpr std::size_t enough = 5000;
    const Schema& schema = examples_.schema();
    Movement movement{.sight = Sight(schema, tracks_.velocity, tracks_.stride),
                      .beat = tracks_.beat,
                      .strongest = tracks_.strongest};
    Attention::Pass pass;
    for (std::size_t row = 0; row < examples_.size(); row += stride_for(examples_.size(), enough))
      movement.see(schema, examples_[row].situation, {1, 1, 1}, pass);
    for (const bool own : {true, false}) {
      Matrix rows(0, own ? movement.sight.own_width() : movement.sight.entity_width());
      rows.append(own ? pass.own : pass.entities);
      movement.sight.scale_to(rows, own);
    }
    movement.attention = Attention(movement.sight);
    movement.weights.resize(movement.attention.weight_count());
    movement.attention.initialise(seed, movement.weights.data());
    return movement;
  }

  /// Play begins where episodes do, so their starts count as two whole roll-outs. Corrections have a fifth
  /// of the say, however few they are.
  void weigh_starts() {
    std::array<double, 2> totals{};
    for (std::uint32_t row = 0; row < examples_.size(); ++row)
      totals[examples_[row].correction ? 1 : 0] += examples_[row].weight;
    const double correcting = totals[1] > 0 ? std::max(1.0, totals[0] / totals[1] / 4) : 1;
    double sum = 0;
    for (std::uint32_t row = 0; row < examples_.size(); ++row) {
      const Example& example = examples_[row];
      if (tracks_.next(row) != Tracks::ended) {
        sum += example.weight * (example.correction ? correcting : 1) *
               (example.continues ? 1 : 2 * horizon * tracks_.beat);
      }
      starts_.push_back(sum);
    }
    plans_.resize(2 * (std::size_t{examples_[examples_.size() - 1].source.episode} + 1));
  }

  std::uint32_t draw_start(Random& random) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, random.uniform() * starts_.back()) -
                                      starts_.begin());
  }

  std::size_t scene_of(const Rows& cast) const {
    const Source& first = examples_[std::ranges::min(cast)].source;
    return std::size_t{2} * first.episode + (first.mirrored ? 1 : 0);
  }

  void practise(Random random, bool holding_out, Part& part) const {
    part.gradient.assign(transposed_.size(), 0);
    part.misses.assign(horizon, 0);
    part.counts.assign(horizon, 0);
    part.plans.clear();
    for (std::size_t steps = 0; steps < steps_a_part;) {
      const std::uint32_t row = draw_start(random);
      if (holding_out && examples_[row].fold == 0) {
        ++steps;
        continue;
      }
      // Some go on for longer, so that his memory keeps its meaning.
      Rollout::Scene scene{tracks_.cast(movement_.sight, row), random.chance(0.2) ? 2 * horizon : horizon,
                           random.chance(together_share)};
      for (float& stretch : scene.stretch)
        stretch = static_cast<float>(1 + random.uniform(-most_stretch, most_stretch));
      const bool planned = random.chance(planned_share);
      for (std::size_t at = 0; planned && at < Sight::plan_size; ++at)
        scene.plan[at] =
            plans_[scene_of(scene.cast)][at] + plan_noise * static_cast<float>(random.uniform(-1, 1));
      steps += part.rollout.play(scene, weights_.values[0].data(), &random);
      part.rollout.tally(part.misses, part.counts);
      Plan slope{};
      part.rollout.learn(transposed_.data(), part.gradient.data(), slope);
      if (planned) part.plans.emplace_back(scene_of(scene.cast), slope);
    }
  }

  /// A plan stays within a ball. With the noise, that leaves it room to say only a few things.
  static void revise(Plan& plan, const Plan& slope) {
    constexpr float farthest = 4;
    const float length = length_of(slope);
    if (!(length > 0) || std::isinf(length)) return;
    for (std::size_t at = 0; at < plan.size(); ++at) plan[at] += plan_rate * slope[at] / length;
    const float shrinking = std::min(1.0F, farthest / length_of(plan));
    for (float& part : plan) part *= shrinking;
  }

  const Tracks& tracks_;
  const Examples& examples_;
  std::uint64_t seed_;
  Movement movement_;  ///< Its weights are a moving average of those in training, and its misses are theirs.
  Parameters weights_;
  Values transposed_;
  float bias_ = 1;  ///< Of Adam's second moment.
  std::vector<Part> parts_;
  std::vector<double> starts_;  ///< The running sum of each example's chance to start a roll-out.
  std::vector<Plan> plans_;
};

}  // namespace

Movement Practice::learn(const Examples& examples, const Episodes& episodes) const {
  constexpr double carrying_on = 0.25;
  constexpr double warm_up = 30;
  const std::optional<Tracks> tracks = Tracks::of(examples, episodes);
  if (!tracks) return {};
  const bool goes_on = start != nullptr && !start->empty();
  const double usual = std::clamp(passes * static_cast<double>(tracks->beats) / (parts * steps_a_part),
                                  fewest_batches, most_batches);
  const double batches = std::ceil(usual * options.rollouts * (goes_on ? carrying_on : 1));
  Values misses = goes_on ? start->misses : Values();
  Movement whole;
  for (std::size_t network = 0; network < Movement::most_networks; ++network) {
    Training training(*tracks, goes_on ? start : nullptr, network, options);
    for (std::size_t batch = 0; static_cast<double>(batch) < batches; ++batch) {
      const double next = static_cast<double>(batch) + 1;
      const double rate = std::min(next / warm_up, 1 - 0.8 * next / batches) * (goes_on ? carrying_on : 1);
      training.train(batch, first_rate * static_cast<float>(rate),
                     static_cast<float>(std::min(1.0, 1 / (averaging * next))), misses.empty(), threads);
      if (progress) progress((static_cast<double>(network) + next / batches) / Movement::most_networks);
      if (!misses.empty() || next < held_out_share * batches) continue;
      misses = training.held_out_misses();
      if (draft && batches > 2 * fewest_batches) draft(training.finished(misses));
    }
    Movement trained = training.finished(misses);
    if (network == 0) {
      whole = std::move(trained);
      continue;
    }
    whole.weights.insert(whole.weights.end(), trained.weights.begin(), trained.weights.end());
    whole.plans.append(trained.plans.values());
  }
  return whole;
}

}  // namespace understudy::learner
