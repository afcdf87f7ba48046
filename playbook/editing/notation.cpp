#include "playbook/editing/notation.hpp"

#include <algorithm>
#include <ranges>

#include "common/text.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "render/layout.hpp"
#include "render/lettering.hpp"
#include "render/picture.hpp"
#include "render/team_diagram.hpp"

namespace understudy {
namespace {

/// A long run would shrink the play itself to nothing, so a diagram shows only this many metres downfield.
constexpr double deepest = 27;

std::vector<Polyline> courses_up_to(double horizon, const Rehearsal& rehearsal, PlayerId player) {
  std::vector<Polyline> courses = courses_of(rehearsal, player);
  for (Polyline& course : courses) {
    const auto beyond = std::ranges::find_if(course, [&](Vec2 point) { return point.x > horizon; });
    if (beyond == course.begin() || beyond == course.end()) continue;
    *beyond = glm::mix(beyond[-1], *beyond, (horizon - beyond[-1].x) / (beyond->x - beyond[-1].x));
    course.erase(beyond + 1, course.end());
  }
  return courses;
}

/// Two strokes, as a playbook marks the exchange.
void draw_handoffs(const Rehearsal& rehearsal, const Notation& notation, Scene& scene) {
  const double size = 0.6 * rehearsal.game().artist().player_radius();
  for (const Event& event : rehearsal.events()) {
    if (event.name != "handoff" || !event.player || notation.only.value_or(*event.player) != *event.player)
      continue;
    const Rehearsal::Pose& runner = rehearsal.pose(*event.player, rehearsal.tick_at(event.time));
    const Vec2 way = runner.heading * size;
    for (const double side : {-0.4, 0.4}) {
      const Vec2 middle = runner.position + side * way;
      scene.add(Line{{middle - 1.3 * left_of(way), middle + 1.3 * left_of(way)},
                     {notation.palette.ink.faded(notation.opacity), 0.3 * size}});
    }
  }
}

Polyline wavy(const Polyline& course, double height) {
  constexpr std::size_t steps_a_wave = 8;
  const double length = length_of(course);
  const Polyline middle =
      resampled(course, 2 + static_cast<std::size_t>(length / (4 * height) * steps_a_wave));
  Polyline wave = middle;
  // It straightens before its head.
  for (std::size_t at = 1; at + steps_a_wave < middle.size(); ++at)
    wave[at] += left_of(direction_of(middle[at + 1] - middle[at - 1])) * height *
                std::sin(2 * std::numbers::pi * at / steps_a_wave);
  return wave;
}

/// Draws one player's rules.
class Pen {
 public:
  Pen(const Rehearsal& rehearsal, PlayerId player, const Notation& notation, Scene& scene)
      : rehearsal_(rehearsal),
        play_(rehearsal.play()),
        player_(player),
        notation_(notation),
        scene_(scene),
        courses_(courses_up_to(notation.horizon, rehearsal, player)),
        radius_(rehearsal.game().artist().player_radius()),
        in_focus_(notation.focus == player || notation.only == player) {
    const Palette& palette = notation.palette;
    const Colour colour =
        notation.focus == player ? palette.highlight : kit_of(rehearsal.player(player), palette);
    solid_ = {colour.faded(notation.opacity), 0.26 * radius_ * notation.weight};
    thin_ = {colour.faded(0.8 * notation.opacity), 0.6 * solid_.width};
    dashed_ = {thin_.colour, thin_.width, true};
  }

  void draw() {
    const std::vector<WrittenStep>& steps = play_.players[player_].steps;
    // A role's path depends on how its team play goes, so it is drawn as it was run.
    if (steps.empty() && !play_.team_plays.empty())
      line(rehearsal_.path(player_, 0, rehearsal_.last_tick()), thin_);
    for (step_ = 0; step_ < steps.size(); ++step_) {
      for (const WrittenRule& rule : steps[step_]) {
        if (!notation_.hidden.contains(rule.type)) draw(rule);
      }
    }
  }

 private:
  void draw(const WrittenRule& rule) {
    const std::vector<Parameter>& parameters = rule_type(rule.type).parameters;
    if (rule.type == "wait") return wait(rule);
    if (rule.type == "track") return line(courses_[step_], thin_);
    if (rule.type == "learned") return learned();
    if (rule.type == "zone") return zone(rule);
    if (rule.type == "motion") return line(courses_[step_], dashed_);
    if (rule.type == "protect") return protect(rule);
    if (rule_type(rule.type).kicks()) return;  // They are drawn in their order, over everyone's runs.
    if (rule.type == "run") return line(courses_[step_], {solid_.colour, 0.7 * solid_.width, true});
    if (rule.type == "dribble")
      return line(wavy(courses_[step_], 0.4 * radius_), {solid_.colour, 0.7 * solid_.width});
    if (rule.type == "press") return press();
    if (rule.type == "shape") return hold_shape();
    if (rule.settings.contains("path")) return line(courses_[step_], solid_);
    if (std::ranges::count(parameters, Parameter::Kind::target, &Parameter::kind) > 1) return reads(rule);
    const auto* name = setting_of<std::string>(rule, "target");
    if (name == nullptr) return label(rule.type);
    const Vec2 target = place_of_target(*name);
    if (rule.type == "block") return block(target);
    if (rule.type == "pursue") return pursue(target);
    if (rule.type == "cover" || rule.type == "mark" || rule.type == "shadow")
      return tie(target, rule.type != "shadow");
    if (rule.type == "leverage") return leverage(rule, target);
    if (rule.type == "avoid") return scene_.add(Disc{target, length(rule, "distance"), {}, dashed_});
    scene_.add_arrow({{origin(), short_of(target, radius_)}, dashed_});
  }

  Vec2 origin() const { return courses_[step_].front(); }
  Vec2 short_of(Vec2 point, double gap) const { return point - no_longer_than(gap, point - origin()); }
  double length(const WrittenRule& rule, std::string_view name) const {
    return *number_of(play_, rule, *find_named(rule_type(rule.type).parameters, name)) *
           rehearsal_.game().unit();
  }

  /// Where he lines up. Once the player has been somewhere first, where the target is by then.
  Vec2 place_of_target(const std::string& name) const {
    const bool travelled = glm::distance(origin(), courses_.front().front()) > 2 * radius_;
    const std::size_t tick = travelled ? rehearsal_.start_of(player_, step_).value_or(0) : 0;
    const Ball& ball = rehearsal_.ball(tick);
    const std::optional<PlayerId> named = player_called(play_, name);
    const std::optional<PlayerId> whom = named ? named : ball.holder;
    return whom ? rehearsal_.pose(*whom, tick).position : Vec2(ball.position);
  }

  /// Only the end of all his running has a head.
  void line(Polyline points, const Stroke& stroke) {
    const auto moves = [](const Polyline& course) { return course.size() > 1; };
    const std::vector<WrittenStep>& steps = play_.players[player_].steps;
    const bool goes_on =
        std::any_of(courses_.begin() + static_cast<std::ptrdiff_t>(step_) + 1, courses_.end(), moves) ||
        (step_ + 1 < steps.size() && leader_of(steps[step_ + 1]).type == "block");
    const double length = length_of(points);
    if (goes_on || length < 2 * radius_) return scene_.add(Line{std::move(points), stroke});
    // A track's last frames are too close together to point the head.
    const Vec2 tip = points.back();
    points = part_of(points, 0, length - radius_);
    points.push_back(tip);
    scene_.add_arrow({std::move(points), stroke});
  }

  /// Two chevrons that point at the ball.
  void press() {
    const Vec2 way = direction_of(rehearsal_.ball(0).lineup - origin()) * radius_;
    for (const double out : {1.35, 1.85}) {
      const Vec2 base = origin() + out * way;
      scene_.add(Line{{base + 0.45 * left_of(way), base + 0.4 * way, base - 0.45 * left_of(way)}, thin_});
    }
  }

  /// The way that he slides.
  void hold_shape() {
    for (const double side : {-1.0, 1.0})
      scene_.add_arrow(
          {{origin() + Vec2(0, side * radius_), origin() + Vec2(0, 2.3 * side * radius_)}, thin_});
  }

  void block(Vec2 target, double bar_size = 0.8) {
    const Vec2 end = short_of(target, 1.15 * radius_);
    const Vec2 bar = left_of(direction_of(target - origin())) * (bar_size * radius_);
    scene_.add(Line{{origin(), end}, solid_});
    scene_.add(Line{{end - bar, end + bar}, solid_});
  }

  /// A short block that gives ground, to the side that he slides to.
  void protect(const WrittenRule& rule) {
    const auto* slide = setting_of<std::string>(rule, "slide");
    const double side = slide == nullptr || *slide == "none" ? 0 : *slide == "left" ? 1 : -1;
    block(origin() + Vec2(-3.1, 1.6 * side) * radius_, 0.55);
  }

  void pursue(Vec2 target) {
    const Vec2 way = no_longer_than(5.5 * radius_, short_of(target, 1.5 * radius_) - origin());
    scene_.add_arrow({{origin(), origin() + way}, thin_});
  }

  /// Man coverage ends in a dot, and a shadow in a ring.
  void tie(Vec2 target, bool filled) {
    const Vec2 end = short_of(target, 1.5 * radius_);
    scene_.add(Line{{origin(), end}, dashed_});
    scene_.add(Disc{end, 1.6 * thin_.width, filled ? thin_.colour : notation_.palette.ground, thin_});
  }

  /// A chevron on the side of him that he keeps to.
  void leverage(const WrittenRule& rule, Vec2 target) {
    const auto* side = setting_of<std::string>(rule, "side");
    const bool inside = side == nullptr || *side == "inside";
    const Vec2 out(0, (target.y >= rehearsal_.ball(0).lineup.y) == inside ? -radius_ : radius_);
    const Vec2 base = origin() + 1.3 * out;
    scene_.add(Line{{base + 0.45 * left_of(out), base + 0.45 * out, base - 0.45 * left_of(out)}, thin_});
  }

  void zone(const WrittenRule& rule) {
    const Vec2 reach = length(rule, "radius") * Vec2(0.33, 0.6);
    scene_.add(Polygon{ellipse(courses_[step_].back(), reach, 40),
                       solid_.colour.faded(0.13),
                       {solid_.colour.faded(0.5), thin_.width / 2}});
    line(courses_[step_], thin_);
  }

  /// What he did in this run, with beads that are coloured by how sure the policy was.
  void learned() {
    constexpr std::size_t stride = 20;
    const std::optional<std::size_t> from = rehearsal_.start_of(player_, step_);
    const std::size_t to = rehearsal_.start_of(player_, step_ + 1).value_or(rehearsal_.last_tick());
    if (!from || *from == to) return label("learned");
    line(rehearsal_.path(player_, *from, to), thin_);
    for (std::size_t tick = *from + stride; tick + stride / 2 < to; tick += stride) {
      const Rehearsal::Pose& pose = rehearsal_.pose(player_, tick);
      scene_.add(Disc{pose.position, solid_.width, quality_colour(pose.trust()).faded(notation_.opacity)});
    }
  }

  /// A passer's reads are numbered at the ends of their routes.
  void reads(const WrittenRule& rule) {
    int number = 0;
    for (const Parameter& parameter : rule_type(rule.type).parameters) {
      const auto* name = setting_of<std::string>(rule, parameter.name);
      const std::optional<PlayerId> receiver = name != nullptr ? player_called(play_, *name) : std::nullopt;
      if (parameter.kind != Parameter::Kind::target || !receiver) continue;
      Vec2 at = place_of(play_, *receiver) + Vec2(-2.2 * radius_, 0);
      for (const Polyline& course : courses_up_to(notation_.horizon, rehearsal_, *receiver)) {
        if (course.size() > 1)
          at = course.back() + direction_of(course.back() - course[course.size() - 2]) * (1.2 * radius_);
      }
      const Colour ink = notation_.palette.ink.faded(notation_.opacity);
      const double size = radius_ * std::sqrt(notation_.weight);
      scene_.add(Disc{at, 0.85 * size, notation_.palette.ground, {ink, 0.1 * size}});
      scene_.add(Caption{std::to_string(++number), at, 1.2 * size, ink});
    }
  }

  /// Half the players wait a moment at the snap, which is not worth the ink.
  void wait(const WrittenRule& rule) {
    constexpr double noticeable = 0.75;
    const auto* seconds = setting_of<double>(rule, "seconds");
    const auto* until = setting_of<std::string>(rule, "until");
    if (until != nullptr && (in_focus_ || *until != "snap")) return label("on " + *until);
    if (seconds != nullptr && (in_focus_ || *seconds >= noticeable)) label(formatted("{:.3g} s", *seconds));
  }

  void label(std::string text) {
    const double behind = play_.players[player_].team == 0 ? -1 : 1;
    const Vec2 offset = scene_.upright ? Vec2(behind, 0) : Vec2(0, -1);
    scene_.add(Caption{std::move(text), origin() + offset * ((in_focus_ ? 2.6 : 1.9) * radius_),
                       1.1 * radius_, solid_.colour});
  }

  const Rehearsal& rehearsal_;
  const Play& play_;
  PlayerId player_;
  const Notation& notation_;
  Scene& scene_;
  std::vector<Polyline> courses_;
  double radius_;
  bool in_focus_;
  Stroke solid_, thin_, dashed_;
  std::size_t step_ = 0;
};

/// Around all that is drawn, or all the ground if that is not much more.
Box used_part(const Rehearsal& rehearsal, const Box& ground) {
  constexpr double margin = 5;
  const Play& play = rehearsal.play();
  Box used{rehearsal.ball(0).lineup, rehearsal.ball(0).lineup};
  for (PlayerId player = 0; player < play.players.size(); ++player) {
    for (const Polyline& course : courses_of(rehearsal, player)) {
      for (const Vec2 point : course) used = used.with(point);
    }
  }
  for (const DrawnKick& kick : PassChain(play).kicks) used = used.with(kick.end);
  for (const Mark& mark : play.board.marks)
    used = used.with(mark.at).with(mark.has_two_ends() ? mark.to : mark.at);
  const Box whole = ground.with(used.low - 2.0).with(used.high + 2.0);
  used = {glm::max(used.low - margin, whole.low), glm::min(used.high + margin, whole.high)};
  return used.size().x * used.size().y > 0.6 * whole.size().x * whole.size().y && play.board.lines ? whole
                                                                                                   : used;
}

}  // namespace

Scene field_of(const Rehearsal& rehearsal, const Palette& palette) {
  constexpr double margin = 3;
  const Vec2 least_reach(9, 12);
  const Artist& artist = rehearsal.game().artist();
  Scene scene = artist.field_for(rehearsal.world_at(0), palette);
  artist.mark(rehearsal.world_at(0), palette, scene);
  if (roster_of(rehearsal.play()).fixed()) return scene;
  if (roster_of(rehearsal.play()).has_board()) {
    scene.bounds = used_part(rehearsal, scene.bounds);
    return scene;
  }
  const Vec2 ball = rehearsal.ball(0).lineup;
  Box drawn{ball - least_reach * Vec2(0.5, 1), ball + least_reach};
  for (PlayerId player = 0; player < rehearsal.play().players.size(); ++player) {
    drawn = drawn.with(place_of(rehearsal.play(), player));
    for (const Polyline& course : courses_up_to(ball.x + deepest, rehearsal, player)) {
      for (const Vec2 point : course) drawn = drawn.with({std::min(point.x, ball.x + deepest), point.y});
    }
  }
  drawn = drawn.grown(margin);
  if (scene.bounds.holds(ball))
    drawn = {glm::max(drawn.low, scene.bounds.low), glm::min(drawn.high, scene.bounds.high)};
  scene.bounds = drawn;
  return scene;
}

Box working_area(const Rehearsal& rehearsal, const Ball& ball) {
  constexpr double behind = 10;
  constexpr double ahead = 29;
  constexpr double room = 6;
  Box area = rehearsal.game().artist().field_for(rehearsal.world_at(0), screen_palette).bounds;
  if (!roster_of(rehearsal.play()).lines_up_on_ball()) return area;
  const double gone = ball.position.x - ball.lineup.x;
  const double line = ball.position.x - std::clamp(gone, room / 2 - behind, ahead - room);
  area.low.x = line - behind;
  area.high.x = line + ahead;
  return area;
}

void draw_rules(const Rehearsal& rehearsal, const Notation& notation, Scene& scene) {
  // The defence goes first, so that its zones lie under the routes.
  for (const int team : {1, 0}) {
    if (notation.team.value_or(team) != team) continue;
    for (PlayerId player = 0; player < rehearsal.play().players.size(); ++player) {
      if (rehearsal.play().players[player].team != team || notation.only.value_or(player) != player) continue;
      Pen(rehearsal, player, notation, scene).draw();
    }
  }
  if (!notation.hidden.contains("route") && notation.team != 1) draw_handoffs(rehearsal, notation, scene);
  draw_kicks(rehearsal, notation, scene);
}

std::optional<Caption> name_under(const Play& play, const Player& player, double radius,
                                  const Palette& palette, bool upright) {
  // Tracking names everyone in full, which would hide the play.
  if (player.name.size() <= longest_badge || !play.ball.track.empty() || roster_of(play).fixed())
    return std::nullopt;
  return Caption{fitted(player.name, radius, 8 * radius),
                 player.position - (upright ? Vec2(1, 0) : Vec2(0, 1)) * (1.75 * radius), radius,
                 palette.ink};
}

void draw_moment(const Rehearsal& rehearsal, std::size_t tick, const Notation& notation, Scene& scene) {
  World world = rehearsal.world_at(tick);
  if (tick == 0) {
    world.ball = {.position = {world.ball.lineup, 0}};
    for (Player& player : world.players) player.heading = {};
  }
  draw_players(rehearsal.game(), world, {.palette = notation.palette, .focus = notation.focus}, scene);
  const double radius = rehearsal.game().artist().player_radius();
  for (const Player& player : world.players) {
    if (const std::optional<Caption> name =
            name_under(rehearsal.play(), player, radius, notation.palette, scene.upright))
      scene.add(*name);
  }
}

Scene plan_of(const Rehearsal& rehearsal, Notation notation) {
  Scene scene = field_of(rehearsal, notation.palette);
  notation.horizon = horizon_of(rehearsal);
  draw_rules(rehearsal, notation, scene);
  return scene;
}

double horizon_of(const Rehearsal& rehearsal) {
  return roster_of(rehearsal.play()).lines_up_on_ball() ? rehearsal.ball(0).lineup.x + deepest : INFINITY;
}

Scene diagram_of(const Rehearsal& rehearsal, const Notation& notation) {
  if (!rehearsal.play().team_plays.empty()) return diagram_of(rehearsal.play(), notation.palette);
  Scene scene = plan_of(rehearsal, notation);
  draw_moment(rehearsal, 0, notation, scene);
  return as_shown(std::move(scene));
}

std::map<std::string, std::size_t> rule_counts(const Play& play) {
  std::map<std::string, std::size_t> counts;
  for (const Assignment& player : play.players) {
    for (const WrittenRule& rule : player.steps | std::views::join) ++counts[rule.type];
  }
  return counts;
}

}  // namespace understudy
