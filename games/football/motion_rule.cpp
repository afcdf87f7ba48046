#include "games/football/motion_rule.hpp"

#include "engine/play/written.hpp"
#include "engine/rules/route.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double usual_speed = 4 * yard;

class MotionRule final : public CopyableRule<MotionRule> {
 public:
  explicit MotionRule(const Parameters& given) : route_(given.path("path"), given.number("speed")) {}

  std::string_view name() const override { return "motion"; }
  void start(const Turn& turn) override { route_.start(turn); }
  bool finished(const Turn& turn) const override { return turn.world.time_of("snap").has_value(); }
  void steer(const Turn& turn, Intent& intent) override {
    if (!route_.finished(turn)) route_.steer(turn, intent);
  }

 private:
  RouteRule route_;
};

/// It may have become the start of a track.
const WrittenRule* motion_of(const Assignment& player) {
  const WrittenRule* first = player.steps.empty() ? nullptr : &leader_of(player.steps[0]);
  while (first != nullptr && first->settings.contains("was"))
    first = &leader_of(*setting_of<WrittenStep>(*first, "was"));
  return first != nullptr && first->type == "motion" ? first : nullptr;
}

const bool registered =
    register_rule({.name = "motion",
                   .about = "Moves along a path before the snap, while everyone else waits",
                   .game = "football",
                   .parameters = {Parameter::path("path"), Parameter::number("speed", 0.5, 100, usual_speed,
                                                                             Parameter::Quantity::speed)},
                   .make = make_rule<MotionRule>});

}  // namespace

double motion_seconds(const Play& play) {
  constexpr double getting_going = 0.5;
  double longest = 0;
  for (const Assignment& player : play.players) {
    const WrittenRule* motion = motion_of(player);
    if (motion == nullptr) continue;
    Polyline path = *setting_of<Polyline>(*motion, "path");
    path.insert(path.begin(), Vec2{});
    const auto* speed = setting_of<double>(*motion, "speed");
    longest =
        std::max(longest, getting_going + length_of(path) / (speed != nullptr ? *speed : usual_speed / yard));
  }
  return longest;
}

bool waits_for_motion(const Play& play, const Assignment& player) {
  if (motion_seconds(play) == 0 || motion_of(player) != nullptr || player.steps.empty()) return false;
  const WrittenRule& first = leader_of(player.steps[0]);
  if (first.type == "track") return false;
  const auto man =
      first.type == "cover" ? player_called(play, *setting_of<std::string>(first, "target")) : std::nullopt;
  return !man || motion_of(play.players[*man]) == nullptr;
}

std::map<PlayerId, PlayerId> trailers_in(const Play& play) {
  constexpr double across_from_him = 5;
  std::map<PlayerId, PlayerId> trailers;
  for (PlayerId man = 0; man < play.players.size(); ++man) {
    if (motion_of(play.players[man]) == nullptr) continue;
    std::optional<PlayerId> nearest;
    double least = across_from_him;
    for (PlayerId id = 0; id < play.players.size(); ++id) {
      const Assignment& defender = play.players[id];
      const double gap = glm::length((defender.at - play.players[man].at) * Vec2(0.3, 1));
      if (defender.team == play.players[man].team || defender.steps.empty() ||
          leader_of(defender.steps.back()).type != "learned" || gap >= least)
        continue;
      least = gap;
      nearest = id;
    }
    if (nearest) trailers[*nearest] = man;
  }
  return trailers;
}

}  // namespace understudy::football
