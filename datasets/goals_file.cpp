#include "datasets/goals_file.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/toml_file.hpp"

namespace understudy {
namespace {

constexpr double greatest_weight = 1e6;

std::string plain(std::string_view name) {
  std::string text = lower_case(trimmed(name));
  std::ranges::replace_if(text, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return text;
}

void add_goals(const toml::table& table, const std::vector<std::string>& rewards,
               std::map<std::string, float>& goals) {
  for (const auto& [key, node] : table) {
    if (key == "version") continue;
    if (plain(key) == "goals" && node.is_table()) {
      add_goals(*node.as_table(), rewards, goals);
      continue;
    }
    try {
      const std::string reward = reward_named(key, rewards);
      const std::optional<double> weight = node.value<double>();
      if (!weight || node.is_boolean() || !(std::abs(*weight) <= greatest_weight))
        throw Refusal(in_quotes(key) + " must be a number within a million of 0, such as 1 or 0.5");
      if (!goals.emplace(reward, static_cast<float>(*weight)).second)
        throw Refusal(in_quotes(reward) + " is weighted twice");
    } catch (const Refusal& refusal) {
      refuse_at(key.source(), refusal.what());
    }
  }
}

}  // namespace

std::string reward_named(std::string_view name, const std::vector<std::string>& rewards) {
  const auto found = std::ranges::find(rewards, plain(name), plain);
  if (found != rewards.end()) return *found;
  throw Refusal("there is no goal " + in_quotes(name) + "; choose from " + listed(rewards));
}

std::map<std::string, float> read_goals(const std::filesystem::path& path,
                                        const std::vector<std::string>& rewards) {
  std::map<std::string, float> goals;
  add_goals(read_toml(path, "a goals"), rewards, goals);
  if (std::ranges::all_of(goals, [](const auto& goal) { return goal.second == 0; }))
    throw Refusal(path.string() + ": it weights no goal; add a line such as '" + rewards.front() + " = 1'");
  return goals;
}

}  // namespace understudy
