#include "neural/dial_marks.hpp"

#include <numeric>

#include "neural/training/networks.hpp"

namespace understudy::neural {
namespace {

/// The first is next to nothing, and shows what the reflexes do alone.
constexpr std::array stronger{0.001F, 0.12F, 0.3F, 0.6F, 1.0F};
constexpr std::array weaker{-0.15F, -0.35F, -0.7F, -1.2F, -2.0F, -3.2F};
/// The bottom of the dial stops this far along the way to the worst play, where turning it further does
/// little.
constexpr double depth = 0.8;
/// The sway there, if play shows no clear change.
constexpr double usual_bottom = 1.5;
/// An actuator whose poorer choices shift the style by more than this, in episode-to-episode standard
/// deviations, is swayed less.
constexpr double tolerable_shift = 0.5;

/// The reward of an episode at one sway.
struct Rung {
  float sway = 0;
  Rollout played;

  double mean() const { return played.reward / static_cast<double>(played.episodes); }
  double squared_error() const {
    const auto count = static_cast<double>(played.episodes);
    return (played.squared_reward / count - mean() * mean()) / count;
  }
};

/// The root mean square, over the measures of style, of how far their means are from the clone's.
double style_shift(const Rollout& played, const Rollout& clone) {
  const auto column = [](const Rollout& rollout, std::size_t measure) {
    Values values;
    for (const Values& style : rollout.styles) {
      if (measure < style.size() && std::isfinite(style[measure])) values.push_back(style[measure]);
    }
    return values;
  };
  const auto mean = [](const Values& values) {
    return std::reduce(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  };
  const std::size_t measures = clone.styles.empty() ? 0 : clone.styles[0].size();
  double squares = 0;
  for (std::size_t measure = 0; measure < measures; ++measure) {
    Values usual = column(clone, measure);
    const double gap = mean(column(played, measure)) - mean(usual);
    if (const double shift = gap / standardise(usual); std::isfinite(shift))
      squares += shift * shift / static_cast<double>(measures);
  }
  return std::sqrt(squares);
}

/// Where `from`, which never falls, first reaches a value, what `to` is there. Past the end it is the last.
double follow(const std::vector<double>& from, const std::vector<double>& to, double value) {
  const auto at = static_cast<std::size_t>(std::ranges::lower_bound(from, value) - from.begin());
  if (at == 0 || at == from.size()) return at == 0 ? to.front() : to.back();
  return std::lerp(to[at - 1], to[at], (value - from[at - 1]) / (from[at] - from[at - 1]));
}

/// One side of the dial, from the clone outwards.
struct Ladder {
  Ladder(const Rung& clone, std::span<const Rung> rungs) {
    std::vector<double> sums{0};
    for (const Rung& rung : rungs) {
      sways.push_back(std::abs(rung.sway));
      sums.push_back(sums.back() + std::copysign(1.0, rung.sway) * (rung.mean() - clone.mean()));
    }
    // Isotonic regression.
    for (std::size_t at = 0; at < rungs.size(); ++at) {
      double& gain = gains.emplace_back();
      for (std::size_t first = 0; first <= at; ++first) {
        double least = std::numeric_limits<double>::infinity();
        for (std::size_t end = at + 1; end < sums.size(); ++end)
          least = std::min(least, (sums[end] - sums[first]) / static_cast<double>(end - first));
        gain = std::max(gain, least);
      }
    }
    clear = gains.back() > 2 * std::sqrt(clone.squared_error() + rungs.back().squared_error() + 1e-12);
  }

  /// The sway that changes the reward half as much as another.
  double half_way_to(double sway) const {
    return clear ? follow(gains, sways, follow(sways, gains, sway) / 2) : sway / 2;
  }

  std::vector<double> sways{0};
  std::vector<double> gains{0};  ///< How far the reward has moved its own way, made never to fall back.
  bool clear = false;            ///< The whole way is more than luck.
};

}  // namespace

void mark_the_dial(Tuning& tuning, Lanes& lanes, const MakeSwayed& swayed, std::uint64_t decisions,
                   std::uint64_t seed, const Progress& progress) {
  std::uint64_t played = 0;
  const auto play = [&](Tuning tried, float sway, std::uint64_t episodes) {
    std::ranges::fill(tried.marks, sway);
    Rollout round =
        lanes.play(*swayed(std::move(tried), sway == 0 ? 0 : std::copysign(1.0F, sway)), {}, {}, episodes);
    played += round.decisions;
    progress(std::min(0.99, static_cast<double>(played) / static_cast<double>(decisions)));
    return round;
  };
  Random random(seed, ~std::uint64_t{0});
  const std::uint64_t first_episodes = random.next();
  std::vector<Rung> rungs{{0, play(tuning, 0, first_episodes)}};
  for (std::size_t actuator = 0; actuator < tuning.parts.size() && !rungs[0].played.styles.empty();
       ++actuator) {
    Tuning alone = tuning;
    for (Tuning::Part& part : alone.parts) part.weakening = &part == &alone.parts[actuator] ? 1 : 0;
    const double excess =
        style_shift(play(std::move(alone), -1, first_episodes), rungs[0].played) / tolerable_shift;
    tuning.parts[actuator].weakening = static_cast<float>(1 / std::max(1.0, excess * excess));
  }

  for (const float sway : stronger) rungs.push_back({sway});
  for (const float sway : weaker) rungs.push_back({sway});
  while (played < decisions || rungs.back().played.episodes == 0) {
    const std::uint64_t same_episodes = random.next();
    for (Rung& rung : rungs) rung.played.append(play(tuning, rung.sway, same_episodes));
  }
  const std::span upper = std::span(rungs).subspan(1, stronger.size());
  // Training may have done harm, as when it only learned to play safe under its own exploring.
  const float top =
      upper.back().mean() < upper.front().mean() ? std::ranges::max_element(upper, {}, &Rung::mean)->sway : 1;
  const Ladder above(upper.front(), upper.subspan(1));
  const Ladder below(rungs[0], std::span(rungs).last(weaker.size()));
  const double bottom =
      below.clear ? follow(below.gains, below.sways, depth * below.gains.back()) : usual_bottom;
  tuning.marks = {static_cast<float>(-bottom), static_cast<float>(-below.half_way_to(bottom)), 0,
                  static_cast<float>(above.half_way_to(top)), top};
}

}  // namespace understudy::neural
