#include <algorithm>

#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/playbook/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

using Kind = Parameter::Kind;
using Names = std::vector<std::string>;

const std::string none = "–";

/// The controls of one rule. Each returns whether it changed the rule.
struct Controls {
  const Play& play;
  PlayerId player;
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
            "%s", plays_the_ball(rule_type(rule.type)) && parameter.quantity == Parameter::Quantity::time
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
    if (!pick("##name", chosen, names)) return false;
    set(rule, parameter.name, optional && chosen == 0 ? std::nullopt : std::optional<Setting>(names[chosen]));
    return true;
  }

  Names events() const {
    Grammar::Names names = game_of(play).info.grammar->events;
    for (const Play::Cue& cue : play.cues) names.insert(cue.event);
    return {names.begin(), names.end()};
  }

  bool inner_rule(const Parameter& parameter) const {
    const std::vector<WrittenRule> offered = fallbacks_for(play, player);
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
        draw_parameters(play, player, std::get<WrittenStep>(rule.settings[parameter.name]).front());
    ImGui::Unindent(em(0.6F));
    return changed;
  }

  bool draw(const Parameter& parameter) const {
    const RuleType& type = rule_type(rule.type);
    if (parameter.kind == Kind::path || parameter.kind == Kind::step || parameter.kind == Kind::file)
      return false;
    if (parameter.name == "min_quality" && !rule.settings.contains("fallback")) return false;
    const Term term = term_for(type, parameter);
    row_label(term.label, term.about);
    if (parameter.kind == Kind::number) return number(parameter);
    if (parameter.kind == Kind::rule) return inner_rule(parameter);
    if (parameter.kind == Kind::target) return one_of(parameter, targets_for(play, player, type));
    return one_of(parameter, parameter.kind == Kind::event ? events() : parameter.choices);
  }
};

}  // namespace

bool draw_parameters(const Play& play, PlayerId player, WrittenRule& rule) {
  bool changed = false;
  for (const Parameter& parameter : rule_type(rule.type).parameters) {
    ImGui::PushID(&parameter);
    changed = Controls{play, player, rule}.draw(parameter) || changed;
    ImGui::PopID();
  }
  return changed;
}

}  // namespace understudy::viewer
