#include "games/football/coverages.hpp"

#include <algorithm>
#include <cmath>

#include "games/football/lines.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

using Jobs = std::vector<Job>;

bool in_backfield(const Assignment& player) {
  constexpr double backfield_depth = 3;
  return player.at.x < -backfield_depth;
}

const char* corner(double side) {
  return side > 0 ? "RCB" : "LCB";
}

Job zone(const char* usually, Vec2 at, Vec2 landmark, double radius) {
  return {usually, at, nullptr, landmark, radius};
}

/// The corners take the widest on their sides, and the rest take the widest who is left.
Jobs man_to_man(const Look& look) {
  Jobs jobs;
  std::vector<const Assignment*> left = look.receivers;
  for (const char* name : {"RCB", "LCB", "SAM", "SS", "WILL"}) {
    const Assignment* his = jobs.size() < 2 ? look.receiver_on(jobs.empty() ? 1 : -1, 0) : nullptr;
    if (std::ranges::count(left, his) == 0) his = left.empty() ? nullptr : left.front();
    std::erase(left, his);
    if (his == nullptr) {
      const double y = 3 * (static_cast<double>(jobs.size()) - 2);
      jobs.push_back(zone(name, {6, y}, {9, y}, 6));
      continue;
    }
    const double side = his->at.y == 0 ? -look.strong * (left.empty() ? 1 : -1) : std::copysign(1, his->at.y);
    const Vec2 at = in_backfield(*his)        ? Vec2(4.5, side * 2.5)
                    : std::abs(his->at.y) > 7 ? Vec2(4.5, his->at.y - side / 2)
                                              : Vec2(5, his->at.y + side);
    jobs.push_back({name, at, his});
  }
  return jobs;
}

/// The three under two or four deep.
void add_underneath(const Look& look, Vec2 curl, Vec2 hook, Jobs& jobs) {
  for (const double side : {look.strong, -look.strong}) {
    const bool strong = side == look.strong;
    const double between = std::lerp(side * 3, look.over(side, 1, 4), strong ? 0.8 : 0.4);
    jobs.push_back(zone(strong ? "SAM" : "WILL", {4.5, between}, {curl.x, side * curl.y}, 8));
  }
  jobs.push_back(zone("MIKE", {4.5, look.strong}, hook, 8));
}

}  // namespace

Look::Look(const Play& play) : middle(lines::far_sideline / metres_per_yard / 2 - play.ball.at.y) {
  double lean = 0;
  for (const Assignment& player : play.players) {
    if (player.team != 0 || !is_eligible(player.role)) continue;
    receivers.push_back(&player);
    if (!in_backfield(player)) lean += std::copysign(player.role == "TE" ? 0.9 : 1, player.at.y);
  }
  std::ranges::stable_sort(receivers, std::greater(), [](const Assignment* player) {
    return in_backfield(*player) ? 0 : std::abs(player->at.y);
  });
  strong = lean > 0 ? 1 : -1;
  three_wide = std::ranges::count(receivers, "WR", &Assignment::role) > 2;
}

const Assignment* Look::receiver_on(double side, int rank) const {
  for (const Assignment* player : receivers) {
    if (!in_backfield(*player) && player->at.y * side > 0 && rank-- == 0) return player;
  }
  return nullptr;
}

double Look::over(double side, int rank, double width) const {
  const Assignment* receiver = receiver_on(side, rank);
  return side * std::max(width, receiver != nullptr ? std::abs(receiver->at.y) : 0);
}

Jobs jobs_in(std::string_view coverage, const Look& look) {
  const double middle = look.middle;
  if (coverage == "cover-0") return man_to_man(look);
  Jobs jobs;
  if (coverage == "cover-1") {
    jobs = man_to_man(look);
    jobs.push_back(zone("MIKE", {5, 0}, {8, 0}, 5));
    jobs.push_back(zone("FS", {13, middle / 2}, {20, middle}, 16));
    return jobs;
  }
  for (const double side : {1, -1}) {
    const bool strong = side == look.strong;
    const double outside = look.over(side, 0, 7) + side;
    if (coverage == "cover-2") {
      jobs.push_back(zone(corner(side), {4, outside}, {6, middle + side * 18}, 8));
      jobs.push_back(zone(strong ? "SS" : "FS", {12, middle + side * 10}, {19, middle + side * 13}, 14));
    } else if (coverage == "cover-3") {
      jobs.push_back(zone(corner(side), {7, outside}, {17, middle + side * 17}, 11));
      jobs.push_back(
          zone(strong ? "SAM" : "SS", {5, look.over(side, 1, 6.5) - side / 2}, {7, middle + side * 14}, 8));
      jobs.push_back(zone(strong ? "MIKE" : "WILL", {4.5, side * 2.2}, {8, side * 4.5}, 7));
    } else {
      jobs.push_back(zone(corner(side), {7, outside}, {16, middle + side * 19}, 9));
      jobs.push_back(zone(strong ? "SS" : "FS", {11, side * 7}, {16, middle + side * 7}, 9));
    }
  }
  if (coverage == "cover-2") add_underneath(look, {9, 10}, {10, 0}, jobs);
  if (coverage == "cover-3") jobs.push_back(zone("FS", {13, middle / 2}, {20, middle}, 12));
  if (coverage == "cover-4") add_underneath(look, {7, 13}, {8, 0}, jobs);
  return jobs;
}

}  // namespace understudy::football
