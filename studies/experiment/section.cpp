#include "studies/experiment/section.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "common/text.hpp"

namespace understudy::experiment {

void Section::allow_only(const std::vector<std::string>& keys) const {
  for (const auto& [key, node] : table_) {
    if (std::ranges::count(keys, key.str()) == 0)
      refuse_at(key.source(), "unknown key " + in_quotes(key) + " here; choose from " + listed(keys));
  }
}

std::vector<const toml::node*> Section::items(std::string_view key) const {
  const toml::node* node = table_.get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> all;
  for (const toml::node& item : *node->as_array()) all.push_back(&item);
  if (all.empty()) refuse(key, in_quotes(key) + " is an empty list; fill it or leave it out");
  return all;
}

std::string Section::text(std::string_view key, const std::optional<std::string>& usual) const {
  if (!has(key) && usual) return *usual;
  if (!has(key)) refuse(key, in_quotes(key) + " is missing here");
  std::string value = table_[key].value_or("");
  if (trimmed(value).empty()) refuse(key, in_quotes(key) + " must be text, in quotes");
  return value;
}

bool Section::flag(std::string_view key) const {
  if (has(key) && !table_[key].is_boolean()) refuse(key, in_quotes(key) + " must be true or false");
  return table_[key].value_or(false);
}

double Section::number(std::string_view key, double usual, double least, double most) const {
  if (table_[key].is_array()) refuse(key, in_quotes(key) + " must be one number");
  return numbers(key, {usual}, least, most)[0];
}

std::uint64_t Section::count(std::string_view key, std::uint64_t usual, double least, double most) const {
  const double value = number(key, static_cast<double>(usual), least, most);
  if (value != std::floor(value)) refuse(key, in_quotes(key) + " must be a whole number");
  return static_cast<std::uint64_t>(value);
}

std::vector<std::string> Section::texts(std::string_view key) const {
  std::vector<std::string> all;
  for (const toml::node* item : items(key)) {
    if (!item->is_string()) refuse_at(item->source(), in_quotes(key) + " must list text, in quotes");
    all.push_back(item->value_or(""));
  }
  return all;
}

std::vector<double> Section::numbers(std::string_view key, std::vector<double> usual, double least,
                                     double most) const {
  if (!has(key)) return usual;
  std::vector<double> all;
  for (const toml::node* item : items(key)) {
    const double value = item->is_number() ? item->value_or(NAN + 0.0) : NAN;
    if (!(value >= least && value <= most))
      refuse_at(item->source(), formatted("{} takes numbers from {} to {}", in_quotes(key),
                                          number_text(least), number_text(most)));
    if (std::ranges::count(all, value) > 0)
      refuse_at(item->source(), formatted("{} lists {} twice", in_quotes(key), value));
    all.push_back(value);
  }
  std::ranges::sort(all);
  return all;
}

std::vector<Section> Section::sections(std::string_view key) const {
  std::vector<Section> all;
  for (const toml::node* item : items(key)) {
    if (!item->is_table())
      refuse_at(item->source(), formatted("begin each of the {0} with a line [[{0}]]", key));
    all.emplace_back(*item->as_table());
  }
  if (all.empty()) refuse(key, formatted("there are no {0}; begin each with a line [[{0}]]", key));
  return all;
}

std::string Section::spelled_without(const std::vector<std::string>& keys) const {
  toml::table rest = table_;
  for (const std::string& key : keys) rest.erase(key);
  std::ostringstream text;
  text << toml::json_formatter(rest);
  return text.str();
}

}  // namespace understudy::experiment
