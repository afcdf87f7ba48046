#include "playbook/editing/correct.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/options.hpp"
#include "playbook/editing/past.hpp"

namespace understudy {
namespace {

/// How far he gets from his place by then, sprinting straight for the spot with nobody in his way.
double sprint(const Rehearsal& rehearsal, const Wish& wish, std::optional<double> forty) {
  constexpr double far_beyond = 500;
  Play play = rehearsal.play();
  play.collisions = play.referee = false;
  const Vec2 start = rehearsal.pose(wish.player, 0).position;
  Assignment& player = play.players[wish.player];
  player.steps = {{{"route", {{"path", Polyline{direction_of(wish.spot - start) * far_beyond}}}}}};
  if (forty) player.forty = std::min(*forty, player.forty.value_or(*forty));
  return glm::distance(start, path_under(play, rehearsal.files(), wish).back());
}

std::optional<Vec2> nearest_in_reach(const Rehearsal& rehearsal, const Wish& wish) {
  const Polyline path = rehearsal.path(wish.player, 0, wish.tick);
  const Vec2 way = wish.spot - path.front();
  // A tracked player may have had a running start.
  const double shown = length_of(path);
  if (glm::length(way) <= shown || glm::length(way) <= sprint(rehearsal, wish, fastest_forty))
    return std::nullopt;
  return path.front() + direction_of(way) * std::max(shown, sprint(rehearsal, wish, {}));
}

Option eased_track(const Rehearsal& rehearsal, const Wish& wish) {
  const std::size_t from = latest_start(rehearsal, wish);
  Play play = rehearsal.play();
  play.players[wish.player].steps =
      split_along(rehearsal, wish.player, eased_path(rehearsal, wish, from)).joined();
  return option_of(std::string(Option::eased_track),
                   formatted("Ease him there from {:.1f} s, on a track", rehearsal.time_of(from)),
                   std::move(play), rehearsal.files(), wish);
}

/// Lower is better. A coach would rather retune a rule than a player, and either than redraw him by hand.
double cost_of(const Option& option, const Polyline& before, double liking) {
  constexpr double tolerable_miss = 0.5;
  constexpr double per_metre_strayed = 0.2;
  constexpr double habit = 1.5;
  static const std::map<std::string_view, double> reluctance{{Option::taught_policy, -1},
                                                             {Option::player_speed, 0.3},
                                                             {Option::new_route, 0.7},
                                                             {Option::eased_track, 1.2}};
  double strayed = 0;
  for (std::size_t tick = 0; tick < before.size(); ++tick)
    strayed += glm::distance(before[tick], option.path[tick]);
  const auto found = reluctance.find(option.kind);
  return option.miss / tolerable_miss + per_metre_strayed * strayed / static_cast<double>(before.size()) +
         (found != reluctance.end() ? found->second : 0) - habit * liking;
}

}  // namespace

Advice advise(const Rehearsal& rehearsal, Wish wish, const Choices& choices,
              const std::filesystem::path& policy_folder) {
  if (!rehearsal.problem().empty()) throw Refusal(rehearsal.problem());
  if (wish.tick == 0)
    throw Refusal("nobody has moved yet; play on a little, then drag him to where he should be");
  const std::vector<WrittenStep>& steps = rehearsal.play().players[wish.player].steps;
  const std::size_t current = rehearsal.pose(wish.player, wish.tick - 1).step;
  Advice advice{.nearest = nearest_in_reach(rehearsal, wish),
                .rule = current < steps.size() ? leader_of(steps[current]).type : "none"};
  wish.spot = advice.nearest.value_or(wish.spot);

  const Polyline before = rehearsal.path(wish.player, 0, wish.tick);
  const double worth_offering = std::min(1.0, glm::distance(before.back(), wish.spot) / 2);
  std::vector<Option> found{eased_track(rehearsal, wish)};
  for (const Knob& knob : knobs_for(rehearsal, wish)) {
    Option option = best_setting(knob, rehearsal, wish);
    if (option.miss < worth_offering) found.push_back(std::move(option));
  }
  if (advice.rule == "learned") {
    // Teaching does nothing for one who has by then left his policy to go for the ball.
    Option taught = coached(rehearsal, wish, policy_folder);
    if (taught.miss < glm::distance(before.back(), wish.spot) / 2) found.push_back(std::move(taught));
  }

  std::ranges::stable_sort(found, {}, [&](const Option& option) {
    return cost_of(option, before, choices.liking(advice.rule, option.kind));
  });
  for (Option& option : found) {
    if (std::ranges::count(advice.options, option.kind, &Option::kind) == 0)
      advice.options.push_back(std::move(option));
  }
  return advice;
}

Play accept(const Advice& advice, std::size_t option, Choices& choices) {
  const Option& chosen = advice.options[option];
  if (!chosen.new_policy.empty()) {
    std::error_code error;
    if (std::filesystem::exists(chosen.new_policy, error)) {
      throw Refusal(formatted("{} has appeared meanwhile, and is left as it is; drag him again",
                              chosen.new_policy.string()));
    }
    std::filesystem::create_directories(chosen.new_policy.parent_path(), error);
    must(std::any_cast<const Policy&>(chosen.files.at(chosen.new_policy)).save(chosen.new_policy));
  }
  for (const Option& offered : advice.options) choices.note(advice.rule, offered.kind, &offered == &chosen);
  return chosen.play;
}

}  // namespace understudy
