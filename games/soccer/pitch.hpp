#pragma once

#include <array>
#include <cmath>

#include "common/geometry.hpp"
#include "engine/world.hpp"

/// Five-a-side Simple Soccer, after chapter 4 of Mat Buckland's "Programming Game AI by Example".
namespace understudy::soccer {

inline constexpr int ticks_per_second = 60;
inline constexpr double tick_length = 1.0 / ticks_per_second;
inline constexpr int ticks_per_decision = 6;

/// The book's units, so that its numbers can be read here.
inline constexpr double pixel = 1.0 / 16;
inline constexpr double pixel_per_tick = pixel * ticks_per_second;

/// The centre spot is the origin. Team 0 attacks towards +x.
inline constexpr double half_length = 330 * pixel;
inline constexpr double half_width = 180 * pixel;
inline constexpr double half_goal = 50 * pixel;
inline constexpr Vec2 goal_centre{half_length, 0};
inline constexpr double ball_radius = 5 * pixel;
inline constexpr double player_radius = 10 * pixel;
inline constexpr double running_speed = 1.6 * pixel_per_tick;

/// A player's number within his team: the keeper, two attackers, two defenders.
using Shirt = std::size_t;
inline constexpr Shirt keeper = 0;
inline constexpr std::size_t team_size = 5;
inline constexpr std::array<Shirt, 4> field_shirts{1, 2, 3, 4};

constexpr bool is_attacker(Shirt shirt) {
  return shirt == 1 || shirt == 2;
}
constexpr int team_of(PlayerId player) {
  return static_cast<int>(player / team_size);
}
constexpr Shirt shirt_of(PlayerId player) {
  return player % team_size;
}
constexpr PlayerId player_of(int team, Shirt shirt) {
  return team * team_size + shirt;
}

inline bool on_pitch(Vec2 point) {
  return std::abs(point.x) < half_length && std::abs(point.y) < half_width;
}

/// Six columns of three regions, numbered from the goal that a team attacks and from its right.
inline constexpr int region_count = 18;
inline constexpr Vec2 region_size{half_length / 3, half_width * 2 / 3};

inline Vec2 region_centre(int region) {
  const int column = region / 3;
  return region_size * Vec2(2.5 - column, region % 3 - 1);
}

/// A region for each field player.
using Formation = std::array<int, 4>;
inline constexpr Formation kick_off_formation{9, 11, 12, 14};
inline constexpr int keeper_region = 16;

inline double square(double value) {
  return value * value;
}
inline bool within(Vec2 a, Vec2 b, double range) {
  return glm::dot(a - b, a - b) < square(range);
}

}  // namespace understudy::soccer
