#include "engine/play/written.hpp"

#include <algorithm>

#include "common/refusal.hpp"

namespace understudy {
namespace {

std::size_t leader_index(const WrittenStep& step) {
  const auto leads = [](const WrittenRule& rule) { return !rule_type(rule.type).adjusts; };
  const auto found = std::ranges::find_if(step, leads);
  return found == step.end() ? 0 : found - step.begin();
}

}  // namespace

std::string foul_in(const Play& play) {
  const Roster& roster = roster_of(play);
  for (const int team : {0, 1}) {
    const std::size_t count = std::ranges::count_if(
        play.players, [&](const Assignment& player) { return player.team == team && !player.neutral; });
    if (roster.side > 0 && count > roster.side) {
      return formatted("The {} has {} players on the field, and may have {}.", lower_case(roster.teams[team]),
                       count, roster.side);
    }
  }
  return {};
}

bool has_rule(const Play& play, const RuleType& type) {
  if (type.game.empty()) return !type.kicks() || grammar_of(play).kicking.make != nullptr;
  return type.game == play.game;
}

Vec2 place_of(const Play& play, PlayerId player) {
  return (play.ball.at + play.players[player].at) * game_of(play).unit();
}

std::optional<PlayerId> player_called(const Play& play, std::string_view name) {
  const Assignment* player = find_named(play.players, name);
  return player != nullptr ? std::optional<PlayerId>(player - play.players.data()) : std::nullopt;
}

std::optional<double> number_of(const Play& play, const WrittenRule& rule, const Parameter& parameter) {
  if (const auto* number = setting_of<double>(rule, parameter.name)) return *number;
  if (!parameter.usual) return std::nullopt;
  return rounded(*parameter.usual / (parameter.spatial() ? game_of(play).unit() : 1));
}

void set(WrittenRule& rule, const std::string& name, std::optional<Setting> value) {
  if (value) {
    rule.settings[name] = *std::move(value);
    return;
  }
  rule.settings.erase(name);
  if (name == "fallback") rule.settings.erase("min_quality");
}

std::string unit_of(const Play& play, const Parameter& parameter) {
  switch (parameter.quantity) {
    case Parameter::Quantity::length:
      return roster_of(play).unit;
    case Parameter::Quantity::speed:
      return roster_of(play).unit + "/s";
    case Parameter::Quantity::time:
      return "s";
    case Parameter::Quantity::angle:
      return "°";
    default:
      return "";
  }
}

const WrittenRule& leader_of(const WrittenStep& step) {
  return step[leader_index(step)];
}

WrittenRule& leader_of(WrittenStep& step) {
  return step[leader_index(step)];
}

void for_each_rule(WrittenStep& step, const std::function<void(WrittenRule&)>& visit) {
  for (WrittenRule& rule : step) {
    visit(rule);
    for (auto& [name, setting] : rule.settings) {
      if (auto* inner = std::get_if<WrittenStep>(&setting)) for_each_rule(*inner, visit);
    }
  }
}

void for_each_rule(Play& play, const std::function<void(WrittenRule&)>& visit) {
  for (Assignment& player : play.players) {
    for (WrittenStep& step : player.steps) for_each_rule(step, visit);
  }
  for (TeamPlay& team_play : play.team_plays) {
    for (TeamPlay::State& state : team_play.states) {
      for (TeamPlay::Task& task : state.tasks) {
        for (WrittenStep& step : task.steps) for_each_rule(step, visit);
      }
    }
  }
}

void for_each_text(WrittenRule& rule, Parameter::Kind kind, const std::function<void(std::string&)>& visit) {
  for (const Parameter& parameter : rule_type(rule.type).parameters) {
    const auto found = rule.settings.find(parameter.name);
    if (parameter.kind == kind && found != rule.settings.end()) visit(std::get<std::string>(found->second));
  }
}

void shift_tracks(WrittenStep& step, Vec2 shift) {
  for_each_rule(step, [&](WrittenRule& rule) {
    if (rule.type != "track") return;
    for (Vec2& position : std::get<Polyline>(rule.settings["positions"]))
      position = rounded(position + shift);
  });
}

Polyline path_for(const Play& play, std::span<const Vec2> line) {
  Polyline path;
  for (const Vec2 point : line.subspan(line.size() > 1 ? 1 : 0)) {
    path.push_back(rounded((point - line.front()) / game_of(play).unit()));
  }
  return path;
}

std::string summary_of(const WrittenRule& rule) {
  std::string text = rule.type;
  for (const Parameter& parameter : rule_type(rule.type).parameters) {
    const auto* word = setting_of<std::string>(rule, parameter.name);
    if (word == nullptr) continue;
    if (parameter.kind == Parameter::Kind::file) {
      text += " " + std::filesystem::path(*word).stem().string();
    } else if (parameter.name == "until" || parameter.name == "toward") {
      text += formatted(" {} {}", parameter.name, *word);
    } else {
      text += (parameter.required ? " " : ", ") + *word;
    }
  }
  if (const auto* seconds = setting_of<double>(rule, "seconds")) text += formatted(" {:.3g} s", *seconds);
  if (const auto* was = setting_of<WrittenStep>(rule, "was")) {
    text += formatted(" (was {})", leader_of(*was).type);
  }
  return text;
}

}  // namespace understudy
