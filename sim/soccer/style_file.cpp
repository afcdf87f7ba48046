#include <toml++/toml.h>

#include "core/file.hpp"
#include "core/schema.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "sim/soccer/style.hpp"

namespace understudy::soccer {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::size_t size_limit = 1 << 16;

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

template <class Named>
std::string names_of(const std::vector<Named>& items) {
  std::string names;
  for (const Named& item : items) names.append(names.empty() ? "" : ", ").append(item.name);
  return names;
}

[[noreturn]] void refuse(const toml::source_region& place, const std::string& cause) {
  throw Refusal(*place.path + ":" + std::to_string(place.begin.line) + ": " + cause);
}

toml::table parse(const std::filesystem::path& path) {
  const std::string text = must(read_file(path, size_limit + 1));
  if (text.size() > size_limit)
    throw Refusal(path.string() + ": is over 64 KiB, which is too long for a team");
  try {
    return toml::parse(text, path.string());
  } catch (const toml::parse_error& error) {
    refuse(error.source(), std::string(error.description()) + "; a team file is TOML, saved as UTF-8");
  }
}

void check_version(const toml::table& file, const std::filesystem::path& path) {
  const toml::node* version = file.get("version");
  if (version == nullptr)
    throw Refusal(path.string() + ": has no format version; begin it with 'version = 1'");
  const std::int64_t number = version->value_exact<std::int64_t>().value_or(0);
  if (number > format_version) {
    refuse(version->source(), "format version " + std::to_string(number) +
                                  " is newer than this program reads; update Understudy");
  }
  if (number != format_version) refuse(version->source(), "'version' must be 1");
}

Style base_of(const toml::table& file) {
  const toml::node* base = file.get("based_on");
  if (base == nullptr) return {};
  const NamedStyle* found = find_named(styles(), lower_case(base->value_or(std::string_view())));
  if (found == nullptr) refuse(base->source(), "'based_on' must be one of " + names_of(styles()));
  return found->style;
}

Formation formation_of(const std::string& key, const toml::node& node) {
  Formation formation{};
  const toml::array* regions = node.as_array();
  for (std::size_t index = 0; index < formation.size(); ++index) {
    const bool four = regions != nullptr && regions->size() == formation.size();
    const std::int64_t region = four ? (*regions)[index].value_exact<std::int64_t>().value_or(-1) : -1;
    if (region < 0 || region >= region_count) {
      refuse(node.source(), "'" + key + "' must list four regions from 0 to 17, such as [9, 11, 12, 14]");
    }
    formation[index] = static_cast<int>(region);
  }
  return formation;
}

void set_number(Style& style, const std::string& key, const toml::node& node) {
  const Parameter* parameter = find_named(parameters, key);
  if (parameter == nullptr) {
    refuse(node.source(),
           "unknown key '" + key + "'; choose from based_on, defending, attacking, " + names_of(parameters));
  }
  const std::optional<double> value = node.value<double>();
  if (!value || !(*value >= parameter->low && *value <= parameter->high)) {
    refuse(node.source(), "'" + key + "' must be a number from " + std::to_string(parameter->low) + " to " +
                              std::to_string(parameter->high));
  }
  style.*parameter->member = *value;
}

}  // namespace

Style load_style(const std::filesystem::path& path) {
  const toml::table file = parse(path);
  check_version(file, path);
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
