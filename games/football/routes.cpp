#include "games/football/routes.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/written.hpp"
#include "games/football/lines.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

struct Shape {
  Scouting::Branch branch;
  double drift = 0;  ///< Outward, on the way to the break.
  Vec2 after{};      ///< From the break, with y outward.
  const char* end = "run";
};

const std::vector<Shape>& shapes() {
  static const std::vector<Shape> all{{{"flat", 2}, 3, {1, 9}},
                                      {{"slant", 4}, 0, {8, -10}},
                                      {{"drag", 3}, -3, {1, -14}},
                                      {{"hitch", 6}, 0, {-1.2, -0.6}, "settle"},
                                      {{"comeback", 14}, 0, {-2.5, 2.5}, "stop"},
                                      {{"curl", 12}, 0, {-2, -1.5}, "settle"},
                                      {{"out", 10}, 0, {0, 8}},
                                      {{"dig", 12}, 0, {0, -12}},
                                      {{"corner", 11}, 0, {10, 8}},
                                      {{"post", 11}, 0, {12, -8}},
                                      {{"go", 12}, 1, {14, 0}}};
  return all;
}

bool comes_first(const WrittenStep& step) {
  const WrittenRule& rule = leader_of(step);
  return rule.type == "motion" || (rule.type == "wait" && rule.settings.contains("until"));
}

void assign(Assignment& player, WrittenRule rule) {
  player.steps.erase(std::ranges::find_if_not(player.steps, comes_first), player.steps.end());
  player.steps.push_back({std::move(rule)});
}

}  // namespace

const std::vector<Scouting::Branch>& route_tree() {
  static const std::vector<Scouting::Branch> branches = [] {
    std::vector<Scouting::Branch> all(shapes().size());
    std::ranges::transform(shapes(), all.begin(), &Shape::branch);
    return all;
  }();
  return branches;
}

WrittenRule branch_from(Vec2 at, double outward, std::string_view branch, double depth) {
  require_one_of("route", std::string(branch), names_of(route_tree()));
  const Shape& shape = shapes()[find_named(route_tree(), branch) - route_tree().data()];
  // A back must first get round the line.
  const double clearing = at.x < -3 ? std::max(0.0, 6 - at.y * outward) : 0;
  const Vec2 cut(depth - at.x, outward * (shape.drift + clearing));
  Polyline path{rounded(cut), rounded(cut + shape.after * Vec2(1, outward))};
  if (clearing > 0 && depth > 3) path.insert(path.begin(), rounded(Vec2(-1 - at.x, outward * clearing)));
  WrittenRule rule{"route", {{"path", std::move(path)}}};
  if (std::string_view(shape.end) != "stop") rule.settings["end"] = shape.end;
  return rule;
}

Play with_branch(Play play, PlayerId player, std::string_view branch, double depth) {
  constexpr double margin = 1.5;
  Assignment& runner = play.players[player];
  Vec2 at = runner.at;
  if (!runner.steps.empty() && leader_of(runner.steps[0]).type == "motion")
    at += setting_of<Polyline>(leader_of(runner.steps[0]), "path")->back();
  WrittenRule route = branch_from(at, at.y > 0 ? 1 : -1, branch, depth);
  const Vec2 start = play.ball.at + at;
  const Vec2 corner = Vec2(lines::end, lines::far_sideline) / metres_per_yard;
  for (Vec2& point : std::get<Polyline>(route.settings["path"]))
    point = rounded(glm::clamp(start + point, Vec2(margin), corner - margin) - start);
  assign(runner, std::move(route));
  return play;
}

// By the way that he is going at the end, and how deep he was when he turned that way.
Scouting::Branch branch_like(const Polyline& path) {
  constexpr double last_stretch = 2;
  constexpr double shallow = 5;
  constexpr double straight = 0.25;
  const double length = length_of(path);
  const double outward = path.front().y > 0 ? 1 : -1;
  const Polyline last = part_of(path, std::max(0.0, length - last_stretch), length);
  const Vec2 way = direction_of(last.back() - last.front()) * Vec2(1, outward);
  const Vec2 across = left_of(direction_of(path.back() - path.front()));
  const auto bend = [&](Vec2 point) { return std::abs(glm::dot(point - path.front(), across)); };
  const double deepest = std::ranges::max(path, {}, [](Vec2 point) { return point.x; }).x;
  const Vec2 corner = std::ranges::max(path, {}, bend);
  const double cut = std::round((bend(corner) > straight ? corner : path.front()).x);
  const bool out = way.y > 0;
  if (way.x < -0.4 && deepest > 3)
    return {deepest < 9 ? "hitch" : out ? "comeback" : "curl", std::round(deepest)};
  if (way.x > 0.92 && deepest > 2 * shallow) return {"go", std::round(deepest)};
  if (way.x > 0.4 && cut > shallow + 1) return {out ? "corner" : "post", cut};
  if (way.x > 0.4 && !out && deepest > shallow) return {"slant", std::max(cut, 1.0)};
  if (cut <= shallow) return {out ? "flat" : "drag", cut};
  return {out ? "out" : "dig", cut};
}

const std::vector<std::string>& protections() {
  static const std::vector<std::string> names{"man", "slide-left", "slide-right", "max"};
  return names;
}

Play with_protection(Play play, std::string_view protection) {
  constexpr double attached = 6;
  require_one_of("protection", std::string(protection), protections());
  WrittenRule rule{"protect"};
  if (protection.starts_with("slide-")) rule.settings["slide"] = std::string(protection.substr(6));
  for (Assignment& player : play.players) {
    const bool helper = (player.role == "RB" || player.role == "TE") && std::abs(player.at.y) < attached &&
                        std::ranges::count(play.ball.carriers, player.name) == 0;
    if (player.team == 0 && (player.role == "OL" || (helper && protection == "max"))) assign(player, rule);
  }
  return play;
}

}  // namespace understudy::football
