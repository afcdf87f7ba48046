#include <algorithm>

#include "playbook/editing/options.hpp"

// As a knob turns, the player's position at the wish's tick draws a curve on the field. The search joins the
// positions that it has tried, and tries next where that line comes nearest to the spot. Unlike a gradient,
// this steps over the jumps that collisions make.
namespace understudy {
namespace {

constexpr double finest = 0.01;
constexpr double close_enough = 0.03;
/// No option that misses by more is offered.
constexpr double hopeless = 1;
constexpr int most_refinements = 12;

class Search {
 public:
  Search(const Knob& knob, const Rehearsal& rehearsal, const Wish& wish)
      : knob_(knob), rehearsal_(rehearsal), wish_(wish) {
    best_.miss = INFINITY;
    if (knob.now) ends_[*knob.now] = rehearsal.pose(wish.player, wish.tick).position;
  }

  Option run() && {
    attempt(knob_.high);
    attempt(knob_.low);
    const auto moved = [&](const auto& end) {
      return glm::distance(end.second, ends_.begin()->second) > finest;
    };
    if (std::ranges::any_of(ends_, moved)) {
      for (const double share : {1.0 / 3, 2.0 / 3}) attempt(std::lerp(knob_.low, knob_.high, share));
    }
    for (int round = 0; round < most_refinements; ++round) {
      const std::optional<double> value = most_promising();
      if (!value) break;
      attempt(*value);
    }
    return std::move(best_);
  }

 private:
  void attempt(double value) {
    value = std::clamp(std::round(value / finest) / (1 / finest), knob_.low, knob_.high);
    if (best_.miss < close_enough || ends_.contains(value)) return;
    Option option =
        option_of(knob_.kind, knob_.text_at(value), knob_.play_at(value), rehearsal_.files(), wish_);
    ends_[value] = option.path.back();
    if (option.miss < best_.miss) best_ = std::move(option);
  }

  std::optional<double> most_promising() const {
    // Between two positions the curve may bulge by this share of the way.
    constexpr double bulge = 0.3;
    constexpr double off_the_ends = 0.15;
    std::optional<double> value;
    double least = std::min(best_.miss, hopeless) - close_enough;
    for (auto from = ends_.begin(), to = std::next(from); to != ends_.end(); from = to++) {
      if (to->first - from->first < 1.5 * finest) continue;
      const double hope = distance_to_segment(wish_.spot, from->second, to->second) -
                          bulge * glm::distance(from->second, to->second);
      if (hope >= least) continue;
      least = hope;
      const double share =
          std::clamp(share_nearest(wish_.spot, from->second, to->second), off_the_ends, 1 - off_the_ends);
      value = std::max(from->first + finest,
                       std::min(std::lerp(from->first, to->first, share), to->first - finest));
    }
    return value;
  }

  const Knob& knob_;
  const Rehearsal& rehearsal_;
  const Wish& wish_;
  std::map<double, Vec2> ends_;  ///< Where each value tried leaves him.
  Option best_;
};

}  // namespace

Option best_setting(const Knob& knob, const Rehearsal& rehearsal, const Wish& wish) {
  return Search(knob, rehearsal, wish).run();
}

}  // namespace understudy
