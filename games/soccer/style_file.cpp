#include "common/refusal.hpp"
#include "core/schema.hpp"
#include "datasets/toml_file.hpp"
#include "games/soccer/style.hpp"

namespace understudy::soccer {
namespace {

struct Parameter {
  std::string_view name;
  double Style::* member;
  int low;
  int high;
};

const std::vector<Parameter> parameters{
    {"comfort_zone", &Style::comfort_zone, 0, 50},
    {"min_pass", &Style::min_pass, 0, 50},
    {"max_pass", &Style::max_pass, 0, 50},
    {"min_pass_gain", &Style::min_pass_gain, -50, 50},
    {"pass_clearance", &Style::pass_clearance, -9, 9},
    {"answer_chance", &Style::answer_chance, 0, 1},
    {"shot_range", &Style::shot_range, 0, 50},
    {"shot_clearance", &Style::shot_clearance, -9, 9},
    {"pot_shot_chance", &Style::pot_shot_chance, 0, 1},
    {"dribble_length", &Style::dribble_length, 1, 5},
    {"dribble_to_goal", &Style::dribble_to_goal, 0, 1},
    {"dribble_swerve", &Style::dribble_swerve, 0, 10},
    {"support_distance", &Style::support_distance, 1, 50},
    {"spot_pass_score", &Style::spot_pass_score, 0, 100},
    {"spot_shot_score", &Style::spot_shot_score, 0, 100},
    {"spot_distance_score", &Style::spot_distance_score, 0, 100},
    {"receiver_threat", &Style::receiver_threat, 0, 50},
    {"keeper_min_pass", &Style::keeper_min_pass, 0, 50},
    {"keeper_tending_distance", &Style::keeper_tending_distance, 0, 6},
    {"keeper_intercept_range", &Style::keeper_intercept_range, 0, 50},
};

Style base_of(const toml::table& file) {
  const toml::node* base = file.get("based_on");
  if (base == nullptr) return {};
  const NamedStyle* found = find_named(styles(), lower_case(base->value_or(std::string_view())));
  if (found == nullptr) refuse_at(base->source(), "'based_on' must be one of " + listed(names_of(styles())));
  return found->style;
}

Formation formation_of(const std::string& key, const toml::node& node) {
  Formation formation{};
  const toml::array* regions = node.as_array();
  for (std::size_t index = 0; index < formation.size(); ++index) {
    const bool four = regions != nullptr && regions->size() == formation.size();
    const std::int64_t region = four ? (*regions)[index].value_exact<std::int64_t>().value_or(-1) : -1;
    if (region < 0 || region >= region_count) {
      refuse_at(node.source(), "'" + key + "' must list four regions from 0 to 17, such as [9, 11, 12, 14]");
    }
    formation[index] = static_cast<int>(region);
  }
  return formation;
}

void set_number(Style& style, const std::string& key, const toml::node& node) {
  const Parameter* parameter = find_named(parameters, key);
  if (parameter == nullptr) {
    refuse_at(node.source(), "unknown key '" + key + "'; choose from based_on, defending, attacking, " +
                                 listed(names_of(parameters)));
  }
  const std::optional<double> value = node.value<double>();
  if (!value || !(*value >= parameter->low && *value <= parameter->high)) {
    refuse_at(node.source(), "'" + key + "' must be a number from " + std::to_string(parameter->low) +
                                 " to " + std::to_string(parameter->high));
  }
  style.*parameter->member = *value;
}

}  // namespace

Style load_style(const std::filesystem::path& path) {
  const toml::table file = read_toml(path, "a team");
  if (!file.contains("version"))
    throw Refusal(path.string() + ": has no format version; begin it with 'version = 1'");
  Style style = base_of(file);
  for (const auto& [name, node] : file) {
    const std::string key(name.str());
    if (key == "defending") {
      style.defending = formation_of(key, node);
    } else if (key == "attacking") {
      style.attacking = formation_of(key, node);
    } else if (key != "version" && key != "based_on") {
      set_number(style, key, node);
    }
  }
  if (style.min_pass > style.max_pass) {
    throw Refusal(path.string() + ": 'min_pass' is above 'max_pass', so nobody could pass; raise 'max_pass'");
  }
  return style;
}

}  // namespace understudy::soccer
