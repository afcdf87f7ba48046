#pragma once

#include "engine/engine.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/written.hpp"
#include "playbook/matchups.hpp"
#include "playbook/scouting.hpp"
#include "playbook/teaching/takes.hpp"

namespace understudy {

/// A scripted stand-in for a coach at the arrow keys, who knows the call: up the field, and then one way
/// against man and another against zone. Zero is to sit down.
struct OptionRoute {
  Play play;
  std::string receiver;
  Vec2 against_man{};
  Vec2 against_zone{};

  Vec2 way_against(const Play& look) const {
    return look.defence.find("cover-0") != std::string::npos ||
                   look.defence.find("cover-1") != std::string::npos
               ? against_man
               : against_zone;
  }

  /// He is never quite on time.
  Take::Shown drive(std::size_t number, Random& random) const {
    const Play look = look_for(play, *player_called(play, receiver), number);
    Take take(look, *player_called(look, receiver), {}, number + 1);
    const double breaks_at = random.uniform(1.4, 1.9);
    while (!take.over()) take.tick({take.world().time < breaks_at ? Vec2(1, 0) : way_against(look)});
    return take.shown();
  }

  /// Any front and any blitz, with man and zone in turn.
  Play called_look(std::size_t number, Random& random) const {
    const Scouting& calls = scouting_of(play);
    const std::size_t coverage = number % 2 == 0 ? random.below(2) : 2 + random.below(3);
    std::string call = calls.fronts[random.below(4)] + " " + calls.coverages[coverage];
    if (random.chance(0.3)) call += " " + calls.blitzes[random.below(calls.blitzes.size())];
    return calls.against_call(play, call);
  }

  /// The same with each back and linebacker up to two yards from his place, which he has never practised.
  Play moved_look(std::size_t number, Random& random) const {
    Play look = called_look(number, random);
    for (Assignment& other : look.players) {
      if (other.role == "DB" || other.role == "LB")
        other.at += 2.0 * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
    }
    return look;
  }

  /// The share of new looks in which he is going the right way at three seconds.
  double share_right(std::span<const Take::Shown> takes, const Policy& policy, std::size_t looks,
                     Random& random,
                     Play (OptionRoute::*make)(std::size_t, Random&)
                         const = &OptionRoute::called_look) const {
    LoadedFiles files{{"/taught.policy", policy}};
    double right = 0;
    for (std::size_t number = 0; number < looks; ++number) {
      Play look = (this->*make)(number, random);
      const PlayerId player = *player_called(look, receiver);
      look.players[player].steps = steps_learned(takes, "/taught.policy");
      // Without a referee no sack ends it before he has broken.
      look.referee = false;
      for (Assignment& other : look.players) {
        std::erase_if(other.steps, [](const WrittenStep& step) { return step.back().type == "throw"; });
      }
      World world = varied(stage(look, random.next(), {}, &files), random.next(), number);
      step_until(game_of(look), world, 3);
      const Vec2 way = way_against(look);
      const Player& self = world.players[player];
      const bool stemmed = self.position.x > self.lineup.x + 3;
      right += stemmed && (way == Vec2{} ? glm::length(self.velocity) < 2
                                         : glm::dot(self.velocity, way) >
                                               std::max(2.0, 0.7 * glm::length(self.velocity)));
    }
    return right / static_cast<double>(looks);
  }
};

}  // namespace understudy
