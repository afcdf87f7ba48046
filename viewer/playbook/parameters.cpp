#include <algorithm>

#include <imgui_stdlib.h>

#include "engine/artist.hpp"
#include "engine/play/check.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/segments.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

using Kind = Parameter::Kind;
using Names = std::vector<std::string>;

const std::string none = "–";

/// The controls of one rule. Each returns whether it changed the rule.
struct Controls {
  const Play& play;
  const Offer& offer;
  WrittenRule& rule;

  bool number(const Parameter& parameter) const {
    std::optional<double> value = number_of(play, rule, parameter);
    const Vec2 range = usual_range(parameter);
    if (!parameter.usual) {
      bool limited = value.has_value();
      if (ImGui::Checkbox("##set", &limited)) {
        set(rule, parameter.name,
            limited ? std::optional<Setting>(std::round((range.x + range.y) / 2)) : std::nullopt);
        return true;
      }
      ImGui::SameLine(0, em(0.25F));
      ImGui::SetNextItemWidth(-FLT_MIN);
      if (!limited) {
        ImGui::TextDisabled(
            "%s", parameter.name == "after" ||
                          (rule_type(rule.type).needs_ball && parameter.quantity == Parameter::Quantity::time)
                      ? "as he sees fit"
                      : "no limit");
        return false;
      }
    }
    if (!unit_slider("##number", *value, range, {parameter.least, parameter.most}, unit_of(play, parameter)))
      return false;
    set(rule, parameter.name, *value);
    return true;
  }

  /// The first name stands for a parameter that is not set, unless it is required.
  bool one_of(const Parameter& parameter, Names names) const {
    const bool optional = !parameter.required && parameter.kind != Kind::choice;
    if (optional) names.insert(names.begin(), none);
    const auto* now = setting_of<std::string>(rule, parameter.name);
    std::size_t chosen = now != nullptr ? std::ranges::find(names, *now) - names.begin() : 0;
    Names spoken = names;
    for (std::string& name : spoken) {
      if (!player_called(play, name)) std::ranges::replace(name, '_', ' ');
    }
    if (!pick("##name", chosen, spoken)) return false;
    set(rule, parameter.name, optional && chosen == 0 ? std::nullopt : std::optional<Setting>(names[chosen]));
    return true;
  }

  /// He starts in the middle, and a stroke from there is his path.
  bool sketch(const Parameter& parameter) const {
    constexpr double reach = 25;
    static Canvas pad(Canvas::Mouse::plays);
    static Polyline stroke;
    const double unit = game_of(play).unit();
    Polyline line{Vec2{}};
    for (const Vec2 point : *setting_of<Polyline>(rule, parameter.name)) line.push_back(point * unit);
    Scene scene{{Vec2(-reach), Vec2(reach)},
                screen_palette.ground,
                {},
                game_of(play).artist().field(screen_palette).upright};
    scene.add_arrow({line, {screen_palette.highlight, 0.6}});
    scene.add(Disc{{}, 1.3, screen_palette.teams[0]});
    pad.show(scene, {0, em(8)});
    tooltip("Draw his path from the dot, which is wherever he is as the rule begins");
    if (pad.held()) {
      stroke.push_back(pad.pointer());
      pad.overlay({.shapes = {Line{stroke, {screen_palette.ink, 0.4}}}});
    }
    if (!ImGui::IsItemDeactivated() || stroke.empty()) return false;
    rule.settings[parameter.name] = path_for(play, cleaned_from({}, std::exchange(stroke, {})));
    return true;
  }

  bool signal(const Parameter& parameter) const {
    std::string name = *setting_of<std::string>(rule, parameter.name);
    ImGui::InputText("##signal", &name);
    if (!ImGui::IsItemDeactivatedAfterEdit()) return false;
    rule.settings[parameter.name] = name;
    return true;
  }

  bool inner_rule(const Parameter& parameter) const {
    const std::vector<WrittenRule>& offered = offer.fallbacks;
    Names names{none};
    for (const WrittenRule& other : offered) names.push_back(other.type);
    const auto* now = setting_of<WrittenStep>(rule, parameter.name);
    if (now != nullptr && std::ranges::count(names, now->front().type) == 0)
      names.push_back(now->front().type);
    std::size_t chosen = now != nullptr ? std::ranges::find(names, now->front().type) - names.begin() : 0;
    if (pick("##rule", chosen, names)) {
      set(rule, parameter.name,
          chosen == 0 ? std::nullopt : std::optional<Setting>(WrittenStep{offered[chosen - 1]}));
      return true;
    }
    if (now == nullptr) return false;
    ImGui::Indent(em(0.6F));
    const bool changed =
        draw_parameters(play, offer, std::get<WrittenStep>(rule.settings[parameter.name]).front());
    ImGui::Unindent(em(0.6F));
    return changed;
  }

  bool draw(const Parameter& parameter) const {
    const RuleType& type = rule_type(rule.type);
    if (parameter.kind == Kind::path && offer.sketches_paths) return sketch(parameter);
    // Only football has instincts to pursue by.
    if (parameter.name == "pursuit" && game_of(play).info.scouting == nullptr) return false;
    if (parameter.kind == Kind::path || parameter.kind == Kind::step || parameter.kind == Kind::file)
      return false;
    if (parameter.name == "min_quality" && !rule.settings.contains("fallback")) return false;
    const Term term = term_for(type, parameter);
    row_label(term.label, term.about);
    if (parameter.kind == Kind::number) return number(parameter);
    if (parameter.kind == Kind::signal) return signal(parameter);
    if (parameter.kind == Kind::rule) return inner_rule(parameter);
    if (parameter.kind == Kind::target) return one_of(parameter, offer.targets(type));
    return one_of(parameter, parameter.kind == Kind::event ? offer.events : parameter.choices);
  }
};

}  // namespace

Offer Offer::for_player(const Play& play, PlayerId player) {
  const Grammar::Names events = endings_of(play);
  return {[&play, player](const RuleType& type) { return targets_for(play, player, type); },
          {events.begin(), events.end()},
          fallbacks_for(play, player)};
}

bool draw_parameters(const Play& play, const Offer& offer, WrittenRule& rule) {
  bool changed = false;
  for (const Parameter& parameter : rule_type(rule.type).parameters) {
    ImGui::PushID(&parameter);
    changed = Controls{play, offer, rule}.draw(parameter) || changed;
    ImGui::PopID();
  }
  return changed;
}

}  // namespace understudy::viewer
