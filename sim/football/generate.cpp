#include "sim/football/generate.hpp"

#include <algorithm>
#include <array>

#include "sim/football/body.hpp"
#include "sim/play/wording.hpp"

// Lengths here are yards from the ball: x is downfield and y is to the offence's left.
namespace understudy::football {
namespace {

using Path = std::vector<Vec2>;

constexpr double field_width = 160.0 / 3;
constexpr double between_hashes = 6.17;
constexpr double snap_seconds = 0.5;

WrittenRule route(Path path) {
  return {"route", {{"path", std::move(path)}}};
}

WrittenRule hold(double seconds) {
  return {"wait", {{"seconds", seconds}}};
}

WrittenRule against(std::string type, std::string target, decltype(WrittenRule::settings) settings = {}) {
  settings["target"] = std::move(target);
  return {std::move(type), std::move(settings)};
}

/// One of the route tree, for a receiver whose nearer sideline is towards +y.
Path branch_of_route_tree(Random& random) {
  const double quick = random.uniform(2, 5);
  const double stem = random.uniform(8, 14);
  const std::array<Path, 9> tree{
      Path{{40, random.uniform(-2, 3)}},    // go
      Path{{quick, 0}, {quick + 14, -20}},  // slant
      Path{{quick, -2}, {quick + 2, -32}},  // drag
      Path{{quick, 1}, {quick + 1, 16}},    // flat
      Path{{stem, 0}, {stem, 14}},          // out
      Path{{stem, 0}, {stem + 1, -24}},     // dig
      Path{{stem, 0}, {stem - 2.5, -1.5}},  // curl
      Path{{stem, 0}, {stem + 22, -14}},    // post
      Path{{stem, 0}, {stem + 16, 12}},     // corner
  };
  return tree[random.below(tree.size())];
}

class PlayMaker {
 public:
  PlayMaker(Random& random, bool zone) : random_(random), zone_(zone), run_(random.chance(0.25)) {
    play_.name = std::format("{} against {}", run_ ? "Run" : "Pass", zone ? "zone" : "man");
    play_.cues = {{"snap", snap_seconds}};
    play_.ball.at.x = random.uniform(25, 70);
    play_.ball.at.y = field_width / 2 + random.uniform(-0.5, 0.5) * between_hashes;
    strong_ = random.chance(0.5) ? 1 : -1;
    add_lines();
    add_backfield();
    add_receivers();
    add_middle_of_defence();
  }

  const Play& play() const { return play_; }

 private:
  void add(std::string name, const std::string& role, Vec2 at, std::vector<WrittenStep> steps) {
    const Body typical = Body::typical_of(role);
    steps.insert(steps.begin(), WrittenStep{{"wait", {{"until", "snap"}}}});
    play_.players.push_back({.name = std::move(name),
                             .team = at.x < 0 ? 0 : 1,
                             .role = role,
                             .at = at,
                             .forty = typical.forty + random_.uniform(0, 0.3),
                             .weight = typical.pounds * random_.uniform(0.93, 1.07),
                             .strength = typical.strength * random_.uniform(0.9, 1.1),
                             .steps = std::move(steps)});
  }

  double to_sideline(double side) const { return side > 0 ? field_width - play_.ball.at.y : play_.ball.at.y; }

  /// A route from `at` that is drawn for the left side, turned to `side` and kept in bounds.
  WrittenRule route_from(Vec2 at, double side, Path path) const {
    for (Vec2& point : path) {
      point.y = std::clamp(at.y + side * point.y, 1.5 - to_sideline(-1), to_sideline(1) - 1.5) - at.y;
    }
    return route(std::move(path));
  }

  void add_lines() {
    const std::array blockers{"RT", "RG", "C", "LG", "LT"};
    const std::array rushers{"LE", "LDT", "RDT", "RE"};
    const std::array<int, 5> takes{0, 1, strong_ > 0 ? 2 : 1, 2, 3};
    for (int index = 0; index < 5; ++index) {
      const double place = index - 2;
      const Vec2 at(-0.7 - 0.25 * std::abs(place), 1.4 * place);
      add(blockers[index], "OL", at, {{hold(run_ ? 0 : 0.5)}, {against("block", rushers[takes[index]])}});
    }
    for (int index = 0; index < 4; ++index) {
      add(rushers[index], "DL", {1, 2.3 * (index - 1.5) + random_.uniform(-0.3, 0.3)},
          {{hold(0.2)}, {against("pursue", "ball")}});
    }
  }

  void add_backfield() {
    const bool shotgun = random_.chance(0.6);
    const double side = random_.chance(0.5) ? 1 : -1;
    const Vec2 passer(shotgun ? -5 : -1.7, 0);
    const Vec2 back = shotgun ? Vec2(-5.5, -2.5 * side) : Vec2(-7, 0);
    if (run_) {
      const Vec2 mesh(-4.2, side);
      const Vec2 hole(0, side * random_.uniform(5, 9));
      const Vec2 daylight = hole + Vec2(25, side * random_.uniform(-3, 8));
      play_.ball.carriers = {"QB", "RB"};
      add("QB", "QB", passer, {{route({mesh - Vec2(1, 0.5 * side) - passer, Vec2(-7, -3 * side) - passer})}});
      add("RB", "RB", back, {{route({mesh - back, hole - back, daylight - back}), against("avoid", "MIKE")}});
    } else {
      const Vec2 pocket{random_.uniform(-9, -7), random_.uniform(-1.5, 1.5)};
      add("QB", "QB", passer, {{route({pocket - passer})}});
      add("RB", "RB", back, {{route_from(back, -side, {{1, 6}, {6, 12}, {random_.uniform(7, 18), 16}})}});
    }
  }

  /// Two by two or three by one, each with the defender who lines up over him.
  void add_receivers() {
    const int on_strong_side = random_.chance(0.45) ? 3 : 2;
    int number = 0;
    for (const double side : {strong_, -strong_}) {
      const int count = side == strong_ ? on_strong_side : 4 - on_strong_side;
      const double widest = to_sideline(side) - random_.uniform(6, 13);
      for (int rank = 0; rank < count; ++rank) {
        const bool tight = side == strong_ && rank == count - 1 && random_.chance(0.6);
        const double width = tight ? 4.4 : std::lerp(widest, 4.0, static_cast<double>(rank) / count);
        add_pair(++number, {rank == 0 ? -0.8 : -1.6, side * width}, rank == 0, tight);
      }
    }
  }

  void add_pair(int number, Vec2 at, bool wide, bool tight) {
    const std::string receiver = tight ? "TE" : std::format("WR{}", number);
    const std::string defender = tight ? "SAM" : std::format("DB{}", number);
    const double side = at.y > 0 ? 1 : -1;
    add(receiver, tight ? "TE" : "WR", at,
        {{run_ ? against("block", defender) : route_from(at, side, branch_of_route_tree(random_))}});

    const double cushion = zone_ ? random_.uniform(4, 8) : random_.uniform(2, 7);
    const Vec2 over(cushion, at.y + side * (zone_ && wide ? 1 : -1) * random_.uniform(0.3, 1.5));
    const std::string role = tight ? "LB" : "DB";
    if (!zone_) {
      add(defender, role, over, man_on(receiver, 0.7 * cushion));
    } else if (wide) {
      add(defender, role, over, drop(over, {18, over.y * 0.9}, receiver));
    } else {
      add(defender, role, over, drop(over, {9, over.y + 2 * side}, receiver));
    }
  }

  void add_middle_of_defence() {
    const Vec2 will{random_.uniform(4, 5.5), -strong_ * random_.uniform(2, 3.5)};
    const Vec2 mike{random_.uniform(4, 5.5), strong_ * random_.uniform(0, 1.5)};
    const Vec2 safety{random_.uniform(11, 15), strong_ * random_.uniform(-1, 4)};
    add("WILL", "LB", will, zone_ || run_ ? drop(will, {8, will.y * 2}, "RB") : man_on("RB", 7));
    add("MIKE", "LB", mike, drop(mike, {zone_ ? 10 : 7, mike.y}, "QB"));
    add("FS", "DB", safety, drop(safety, {22, safety.y / 2}, "QB"));
  }

  static std::vector<WrittenStep> man_on(const std::string& receiver, double distance) {
    return {{hold(0.2)},
            {against("cover", receiver, {{"distance", distance}}), against("leverage", receiver)}};
  }

  /// Drops to a landmark and then slides with his key; against a run, reads it and goes for the ball.
  std::vector<WrittenStep> drop(Vec2 from, Vec2 landmark, const std::string& key) const {
    if (run_) return {{hold(0.7)}, {against("pursue", "ball")}};
    return {{hold(0.3)},
            {{"route", {{"path", Path{landmark - from}}, {"speed", 6.0}}}},
            {against("shadow", key, {{"match", "width"}})}};
  }

  Random& random_;
  bool zone_;
  bool run_;
  double strong_ = 1;  ///< The side with more receivers, or with the tight end.
  Play play_;
};

}  // namespace

const std::vector<std::string>& defences() {
  static const std::vector<std::string> names{"man", "zone"};
  return names;
}

Play generate_play(Random& random, std::string_view teacher) {
  if (std::ranges::count(defences(), teacher) == 0) {
    throw Refusal(std::format("football has no teacher '{}'; choose {}", teacher, one_of(defences())));
  }
  return PlayMaker(random, teacher == "zone").play();
}

}  // namespace understudy::football
