#include "games/soccer/style.hpp"

namespace understudy::soccer {

const std::vector<NamedStyle>& styles() {
  static const std::vector<NamedStyle> all{
      {"buckland", {}},
      {"short-passing",
       {.attacking = {6, 8, 7, 10},
        .comfort_zone = 10,
        .min_pass = 3.5,
        .max_pass = 10,
        .pass_clearance = -0.4,
        .answer_chance = 1,
        .shot_clearance = -0.2,
        .dribble_length = 3.5,
        .support_distance = 7}},
      {"long-ball",
       {.defending = {6, 8, 12, 14},
        .attacking = {0, 2, 12, 14},
        .comfort_zone = 10,
        .min_pass = 14,
        .max_pass = 35,
        .min_pass_gain = -13,
        .pass_clearance = -0.5,
        .answer_chance = 1,
        .shot_clearance = -0.12,
        .support_distance = 18}},
      {"dribbling",
       {.attacking = {6, 8, 12, 14},
        .comfort_zone = 2.15,
        .answer_chance = 0,
        .dribble_length = 3.2,
        .dribble_to_goal = 0.45,
        .dribble_swerve = 1}},
  };
  return all;
}

}  // namespace understudy::soccer
