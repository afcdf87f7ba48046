
#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/check.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/options.hpp"
#include "playbook/editing/past.hpp"
#include "playbook/editing/segments.hpp"

namespace understudy {
namespace {

using Quantity = Parameter::Quantity;

constexpr double slowest_forty = 6;
constexpr double walking_pace = 1;

bool is_legal(const Play& play) {
  try {
    check_play(play);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

class KnobMaker {
 public:
  KnobMaker(const Rehearsal& rehearsal, const Wish& wish)
      : rehearsal_(rehearsal),
        wish_(wish),
        play_(rehearsal.play()),
        steps_(play_.players[wish.player].steps),
        current_(rehearsal.pose(wish.player, wish.tick - 1).step),
        unit_(rehearsal.game().unit()),
        top_speed_(std::ceil(rehearsal.world_at(0).players[wish.player].top_speed / unit_ * 100) / 100) {}

  std::vector<Knob> all() && {
    for (std::size_t step = 0; step <= current_ && step < steps_.size(); ++step) {
      for (std::size_t rule = 0; rule < steps_[step].size(); ++rule) add_rule(step, rule);
    }
    if (current_ < steps_.size()) {
      add_leverage();
      add_landmark();
    }
    add_player_speed();
    add_new_routes();
    return std::move(knobs_);
  }

 private:
  void add_rule(std::size_t step, std::size_t index) {
    const WrittenRule& rule = steps_[step][index];
    const RuleType& type = rule_type(rule.type);
    if (type.needs_ball) return;
    const auto choice = std::ranges::find(type.parameters, Parameter::Kind::choice, &Parameter::kind);
    for (const Parameter& parameter : type.parameters) {
      const std::optional<double> now = number_of(play_, rule, parameter);
      const std::optional<Vec2> range = range_of(parameter, now, step);
      if (!range) continue;
      const auto add = [&](const WrittenRule& varied, const std::string& side,
                           std::optional<double> as_it_is) {
        const std::string kind = formatted("{} {}", rule.type, parameter.ends_rule ? "time" : parameter.name);
        const auto play_at = [=, &play = play_, &parameter, player = wish_.player](double value) {
          Play changed = play;
          WrittenRule& turned = changed.players[player].steps[step][index] = varied;
          turned.settings[parameter.name] = value;
          if (parameter.ends_rule) turned.settings.erase("until");
          return changed;
        };
        const auto text_at = [=, unit = unit_of(play_, parameter)](double value) {
          return formatted("Set his {} to {:.3g} {}{}{}", kind, value, unit, side,
                           now ? formatted(" (now {:.3g})", *now) : "");
        };
        knobs_.push_back({kind, std::max(range->x, parameter.least), std::min(range->y, parameter.most),
                          as_it_is, play_at, text_at});
      };
      if (choice == type.parameters.end()) {
        add(rule, "", parameter.ends_rule && rule.settings.contains("until") ? std::nullopt : now);
        continue;
      }
      const auto* chosen = setting_of<std::string>(rule, choice->name);
      for (const std::string& word : choice->choices) {
        WrittenRule varied = rule;
        varied.settings[choice->name] = word;
        add(varied, " " + word,
            word == (chosen != nullptr ? *chosen : choice->choices.front()) ? now : std::nullopt);
      }
    }
  }

  /// The values that could matter, as x to y. Nothing for a parameter that is not worth turning.
  std::optional<Vec2> range_of(const Parameter& parameter, std::optional<double> now,
                               std::size_t step) const {
    if (parameter.kind != Parameter::Kind::number) return std::nullopt;
    if (parameter.ends_rule) {
      const double since = rehearsal_.time_of(wish_.tick - *rehearsal_.start_of(wish_.player, step));
      return step + 1 < steps_.size() ? std::optional(Vec2(0, rounded(since))) : std::nullopt;
    }
    if (parameter.quantity == Quantity::speed && (now || parameter.name == "speed"))
      return Vec2(walking_pace, top_speed_);
    if (step < current_ || !now) return std::nullopt;
    if (parameter.quantity == Quantity::angle) return Vec2(90, 270);
    if (parameter.quantity != Quantity::length) return std::nullopt;
    const double gap = glm::distance(rehearsal_.pose(wish_.player, wish_.tick).position, wish_.spot) / unit_;
    const double reach = std::ceil(2 * gap + 2);
    return Vec2(*now - reach, *now + reach);
  }

  /// For one who has a man, and no leverage on him yet.
  void add_leverage() {
    constexpr double widest = 6;
    const WrittenStep& step = steps_[current_];
    const auto* target = setting_of<std::string>(leader_of(step), "target");
    if (target == nullptr || std::ranges::count(step, "leverage", &WrittenRule::type) > 0) return;
    for (const std::string side : {"inside", "outside"}) {
      const auto play_at = [=, &play = play_, player = wish_.player, index = current_](double distance) {
        Play changed = play;
        changed.players[player].steps[index].push_back(
            {"leverage", {{"target", *target}, {"side", side}, {"distance", distance}}});
        return changed;
      };
      if (!is_legal(play_at(1))) return;
      knobs_.push_back(
          {"leverage distance", 0, widest, {}, play_at, [=, unit = roster_of(play_).unit](double distance) {
             return formatted("Give him {} leverage on {}, of {:.3g} {}", side, *target, distance, unit);
           }});
    }
  }

  /// Moves a zone's landmark the way that he was dragged.
  void add_landmark() {
    if (leader_of(steps_[current_]).type != "zone") return;
    const Vec2 drag = (wish_.spot - rehearsal_.pose(wish_.player, wish_.tick).position) / unit_;
    const auto play_at = [&play = play_, player = wish_.player, index = current_,
                          way = direction_of(drag)](double distance) {
      Play changed = play;
      Vec2& landmark =
          std::get<Polyline>(leader_of(changed.players[player].steps[index]).settings["path"]).back();
      landmark = rounded(landmark + way * distance);
      return changed;
    };
    knobs_.push_back({std::string(Option::zone_landmark), 0, std::ceil(4 * glm::length(drag)), 0.0, play_at,
                      [unit = roster_of(play_).unit](double distance) {
                        return formatted("Move his zone {:.3g} {} that way", distance, unit);
                      }});
  }

  void add_player_speed() {
    const auto build_of = roster_of(play_).build_of;
    if (build_of == nullptr) return;
    const double now = build_of(play_, play_.players[wish_.player]).forty;
    knobs_.push_back(
        {std::string(Option::player_speed), std::min(now, fastest_forty), std::max(now, slowest_forty), now,
         [&play = play_, player = wish_.player](double forty) {
           Play changed = play;
           changed.players[player].forty = forty;
           return changed;
         },
         [now](double forty) { return formatted("Give him a {:.2f} s forty (now {:.2f})", forty, now); }});
  }

  void add_new_routes() {
    if (steps_.empty()) return;
    const std::size_t step = std::min(current_, steps_.size() - 1);
    const Polyline course = courses_of(rehearsal_, wish_.player)[step];
    if (leader_of(steps_[step]).type == "route") {
      const double along = foot_of(wish_.spot, course).along;
      Polyline head = part_of(course, 0, along - pen_reach);
      if (head.size() > 1) head.pop_back();
      const Polyline tail = part_of(course, along, length_of(course));
      add_route(steps_, step, head, tail);
      if (head.size() > 1) add_route(steps_, step, {course.front()}, tail);
    } else if (leader_of(steps_[step]).type == "track") {
      const std::size_t from = latest_start(rehearsal_, wish_);
      std::vector<WrittenStep> steps = split_at(rehearsal_, wish_.player, from).past;
      steps.push_back({{"route"}});
      add_route(steps, steps.size() - 1, {rehearsal_.pose(wish_.player, from).position},
                cleaned(rehearsal_.path(wish_.player, wish_.tick, rehearsal_.last_tick())));
    }
  }

  /// From `head` through the spot and back to `tail`. If little of that is left, the route ends at the spot.
  void add_route(std::vector<WrittenStep> steps, std::size_t step, Polyline line, const Polyline& tail) {
    constexpr double run_through = 2;
    const Vec2 way = direction_of(wish_.spot - line.back());
    line.push_back(wish_.spot);
    const bool ends = length_of(tail) < run_through;
    if (!ends) {
      // A corner at the spot would be cut.
      line.back() += way * run_through;
      const Polyline rest = part_of(tail, run_through, length_of(tail));
      line.insert(line.end(), rest.begin() + 1, rest.end());
    }
    leader_of(steps[step]).settings["path"] = path_for(play_, line);
    const auto play_at = [=, &play = play_, player = wish_.player, top = top_speed_](double speed) {
      Play changed = play;
      WrittenRule& route = leader_of((changed.players[player].steps = steps)[step]);
      route.settings["speed"] = speed;
      if (speed >= top) route.settings.erase("speed");
      return changed;
    };
    const auto text_at = [ends, top = top_speed_, unit = roster_of(play_).unit](double speed) {
      return formatted("{}{}", ends ? "End his route there" : "Redraw his route through there",
                       speed < top ? formatted(", at {:.3g} {}/s", speed, unit) : "");
    };
    knobs_.push_back({std::string(Option::new_route), walking_pace, top_speed_, {}, play_at, text_at});
  }

  const Rehearsal& rehearsal_;
  const Wish& wish_;
  const Play& play_;
  const std::vector<WrittenStep>& steps_;
  std::size_t current_;
  double unit_;
  double top_speed_;  ///< In the play's unit.
  std::vector<Knob> knobs_;
};

}  // namespace

std::vector<Knob> knobs_for(const Rehearsal& rehearsal, const Wish& wish) {
  return KnobMaker(rehearsal, wish).all();
}

}  // namespace understudy
