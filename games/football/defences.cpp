#include "games/football/defences.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "common/refusal.hpp"
#include "games/football/lines.hpp"
#include "games/football/written.hpp"

// Lengths here are yards from the ball: x is downfield and y is to the offence's left.
namespace understudy::football {
namespace {

constexpr double backfield_depth = 3;

bool in_backfield(const Assignment& player) {
  return player.at.x < -backfield_depth;
}

class DefenceMaker {
 public:
  explicit DefenceMaker(const Play& play)
      : middle_(lines::far_sideline / metres_per_yard / 2 - play.ball.at.y),
        deepest_(lines::end / metres_per_yard - 2 - play.ball.at.x),
        late_snap_(snap_time(play) > 0) {
    double lean = 0;
    for (const Assignment& player : play.players) {
      if (player.team != 0 || !is_eligible(player.role)) continue;
      receivers_.push_back(&player);
      if (!in_backfield(player)) lean += std::copysign(player.role == "TE" ? 0.9 : 1, player.at.y);
    }
    std::ranges::stable_sort(receivers_, std::greater(), [](const Assignment* player) {
      return in_backfield(*player) ? 0 : std::abs(player->at.y);
    });
    strong_ = lean > 0 ? 1 : -1;
    nickel_ = std::ranges::count(receivers_, "WR", &Assignment::role) > 2;
    for (const auto& [name, y] : {std::pair("RE", 3.7), {"RDT", 1.2}, {"LDT", -1.2}, {"LE", -3.7}}) {
      add(name, "DL", {1, y}, {aimed("pursue", "ball")});
    }
  }

  std::vector<Assignment> cover_1() && {
    std::vector<const Assignment*> left = receivers_;
    for (const double side : {1, -1}) man(corner(side), "DB", left, receiver_on(side, 0));
    man(apex(), nickel_ ? "DB" : "LB", left);
    man("SS", "DB", left);
    man("WILL", "LB", left);
    zone("MIKE", "LB", {5, 0}, {8, 0}, 5);
    zone("FS", "DB", {13, middle_ / 2}, {20, middle_}, 16);
    return std::move(defence_);
  }

  std::vector<Assignment> cover_2() && {
    for (const double side : {1, -1}) {
      zone(corner(side), "DB", {4, over(side, 0, 7) + side}, {6, middle_ + side * 18}, 8);
      zone(safety(side), "DB", {12, middle_ + side * 10}, {19, middle_ + side * 13}, 14);
    }
    underneath({9, 10}, {10, 0});
    return std::move(defence_);
  }

  std::vector<Assignment> cover_3() && {
    for (const double side : {1, -1}) {
      zone(corner(side), "DB", {7, over(side, 0, 7) + side}, {17, middle_ + side * 17}, 11);
      zone(side == strong_ ? apex() : "SS", side == strong_ && !nickel_ ? "LB" : "DB",
           {5, over(side, 1, 6.5) - side / 2}, {7, middle_ + side * 14}, 8);
      zone(side == strong_ ? "MIKE" : "WILL", "LB", {4.5, side * 2.2}, {8, side * 4.5}, 7);
    }
    zone("FS", "DB", {13, middle_ / 2}, {20, middle_}, 12);
    return std::move(defence_);
  }

  std::vector<Assignment> cover_4() && {
    for (const double side : {1, -1}) {
      zone(corner(side), "DB", {7, over(side, 0, 7) + side}, {16, middle_ + side * 19}, 9);
      zone(safety(side), "DB", {11, side * 7}, {16, middle_ + side * 7}, 9);
    }
    underneath({7, 13}, {8, 0});
    return std::move(defence_);
  }

 private:
  static const char* corner(double side) { return side > 0 ? "RCB" : "LCB"; }
  const char* safety(double side) const { return side == strong_ ? "SS" : "FS"; }
  const char* apex() const { return nickel_ ? "NB" : "SAM"; }

  /// Counted from the sideline.
  const Assignment* receiver_on(double side, int rank) const {
    for (const Assignment* player : receivers_) {
      if (!in_backfield(*player) && player->at.y * side > 0 && rank-- == 0) return player;
    }
    return nullptr;
  }

  /// Level with that receiver, but at least `width` out.
  double over(double side, int rank, double width) const {
    const Assignment* receiver = receiver_on(side, rank);
    return side * std::max(width, receiver != nullptr ? std::abs(receiver->at.y) : 0);
  }

  Vec2 tidy(Vec2 point) const { return glm::round(Vec2(std::min(point.x, deepest_), point.y) * 10.0) / 10.0; }

  void add(std::string name, std::string role, Vec2 at, WrittenStep step) {
    std::vector<WrittenStep> steps{std::move(step)};
    // Each takes a moment to read the play. In man coverage, the rule's lag is that moment.
    if (steps[0][0].type != "cover") steps.insert(steps.begin(), WrittenStep{hold(role == "LB" ? 0.4 : 0.2)});
    if (late_snap_) steps.insert(steps.begin(), WrittenStep{wait_for("snap")});
    defence_.push_back({.name = std::move(name),
                        .team = 1,
                        .role = std::move(role),
                        .at = tidy(at),
                        .steps = std::move(steps)});
  }

  void zone(std::string name, std::string role, Vec2 at, Vec2 landmark, double radius) {
    const std::vector path{tidy(tidy(landmark) - tidy(at))};
    add(std::move(name), std::move(role), at, {{"zone", {{"path", path}, {"radius", radius}}}});
  }

  /// The three under two or four deep.
  void underneath(Vec2 curl, Vec2 hook) {
    for (const double side : {strong_, -strong_}) {
      const bool strong = side == strong_;
      const double between = std::lerp(side * 3, over(side, 1, 4), strong ? 0.8 : 0.4);
      zone(strong ? apex() : "WILL", strong && nickel_ ? "DB" : "LB", {4.5, between}, {curl.x, side * curl.y},
           8);
    }
    zone("MIKE", "LB", {4.5, strong_}, hook, 8);
  }

  /// Takes his man from those left: the one given, or else the widest.
  void man(std::string name, std::string role, std::vector<const Assignment*>& left,
           const Assignment* his = nullptr) {
    if (std::ranges::count(left, his) == 0) his = left.empty() ? nullptr : left.front();
    std::erase(left, his);
    if (his == nullptr) {
      const double y = 3 * (static_cast<double>(defence_.size()) - 6);
      return zone(std::move(name), std::move(role), {6, y}, {9, y}, 6);
    }
    const bool back = in_backfield(*his);
    const double side = his->at.y == 0 ? -strong_ * (left.empty() ? 1 : -1) : std::copysign(1, his->at.y);
    const bool split = std::abs(his->at.y) > 7;
    const Vec2 at = back    ? Vec2(4.5, side * 2.5)
                    : split ? Vec2(4.5, his->at.y - side / 2)
                            : Vec2(5, his->at.y + side);
    // He lets a receiver come to him, and does not charge one who is still in the backfield.
    add(std::move(name), std::move(role), at,
        {aimed("cover", his->name, {{"distance", back ? 3.0 : 1.5}, {"closing", 1.5}, {"lag", 0.2}})});
  }

  double middle_;   ///< Of the field.
  double deepest_;  ///< That is still on it.
  bool late_snap_;
  double strong_ = 1;  ///< The side with more receivers, or else with more wide ones.
  bool nickel_ = false;
  std::vector<const Assignment*> receivers_;  ///< Widest first, and backs last.
  std::vector<Assignment> defence_;
};

}  // namespace

const std::vector<std::string>& coverages() {
  static const std::vector<std::string> names{"man", "zone", "cover-1", "cover-2", "cover-3", "cover-4"};
  return names;
}

std::vector<Assignment> defence_for(const Play& play, std::string_view coverage) {
  if (coverage == "cover-1" || coverage == "man") return DefenceMaker(play).cover_1();
  if (coverage == "cover-2") return DefenceMaker(play).cover_2();
  if (coverage == "cover-3" || coverage == "zone") return DefenceMaker(play).cover_3();
  if (coverage == "cover-4") return DefenceMaker(play).cover_4();
  throw Refusal(formatted("there is no defence '{}'; choose {}", coverage, one_of(coverages())));
}

}  // namespace understudy::football
