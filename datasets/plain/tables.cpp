#include "datasets/plain/tables.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "common/text.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "datasets/plain/plan.hpp"
#include "datasets/schema_file.hpp"

namespace understudy::plain {
namespace {

/// What to say after a column's name.
std::string remark_on(const Use& use, const Schema& schema) {
  if (use.blank_rests) return "an empty cell is no key";
  const Channel* channel = use.role == Role::sensor   ? static_cast<const Channel*>(schema.sensor(use.column))
                           : use.role == Role::action ? schema.actuator(use.column)
                                                      : nullptr;
  if (channel == nullptr || !use.remark.empty()) return use.remark;
  if (channel->kind == Kind::category) return counted(channel->categories.size(), "choice");
  return channel->size > 1 ? counted(channel->size, "number") : "";
}

}  // namespace

bool Choices::names_columns() const {
  return time_unit > 0 || !(step + time + reward).empty() ||
         !(actions.empty() && episode.empty() && labels.empty() && keep.empty() && ignore.empty());
}

Tables::Tables(const std::vector<Table>& tables, Choices choices, const Progress& progress) {
  for (const Table& table : tables) tables_.push_back(table.with_lists_spread());
  const std::filesystem::path beside = schema_beside(tables.at(0).path());
  if (exists(beside) && !choices.names_columns() && !choices.schema) choices.schema = read_schema(beside);
  if (exists(beside) && choices.time_unit == 0) choices.time_unit = 1;
  inferred_ = !choices.schema;
  plan_ = std::make_shared<const Plan>(plan_for(tables_, choices, progress));
}

const Schema& Tables::schema() const {
  return plan_->schema;
}

std::string Tables::description() const {
  constexpr std::array titles{"Episode", "Step",   "Time",   "Starts",  "Ends",    "Ends",
                              "Ends",    "Reward", "Labels", "Sensors", "Actions", "Left out"};
  std::vector<Use> uses = plan_->uses;
  std::ranges::stable_sort(uses, {}, [](const Use& use) {
    return std::pair(use.role, use.role == Role::left_out ? use.remark : "");
  });
  std::string text =
      formatted("The columns of {}{}:\n", tables_[0].path().string(),
                tables_.size() > 1 ? " and " + counted(tables_.size() - 1, "other table") : "");
  for (std::span rest = uses; !rest.empty();) {
    const Use& first = rest[0];
    const std::string_view title = titles.at(static_cast<std::size_t>(first.role));
    const bool left_out = first.role == Role::left_out;
    std::vector<std::string> names;
    for (; !rest.empty() && titles.at(static_cast<std::size_t>(rest[0].role)) == title &&
           (!left_out || rest[0].remark == first.remark);
         rest = rest.subspan(1)) {
      const std::string remark = left_out ? "" : remark_on(rest[0], schema());
      names.push_back((rest[0].column.empty() ? "a column" : rest[0].column) +
                      (remark.empty() ? "" : " (" + remark + ")"));
    }
    text += formatted("  {:<9} {}{}\n", title, listed(names, 30), left_out ? " (" + first.remark + ")" : "");
  }
  const auto is_set_aside = [](const Use& use) {
    return use.role == Role::reward || use.role == Role::label ||
           (use.role == Role::left_out && use.remark != "as asked");
  };
  if (std::ranges::any_of(uses, is_set_aside))
    text += "  The policy sees only the sensors. With no schema, --keep COLUMN makes a column one.\n";
  return text;
}

Tables::Contents Tables::read(std::size_t index, const std::vector<Condition>& where,
                              const Progress& progress) const {
  Contents contents = read_episodes(tables_.at(index), *plan_, where, progress);
  if (inferred_) contents.recording.outline.labels[std::string(inferred_label)] = "inferred";
  return contents;
}

Recording read_table(const Table& table, Choices choices) {
  auto [recording, notes] = Tables({table}, std::move(choices)).read(0);
  std::cerr << notes;
  return collected(std::move(recording));
}

}  // namespace understudy::plain
