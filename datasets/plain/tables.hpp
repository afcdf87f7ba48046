#pragma once

#include "datasets/condition.hpp"
#include "datasets/recording_stream.hpp"
#include "datasets/table/table.hpp"

// Tables with a row for each sample.
namespace understudy::plain {

/// What the user says of the columns. The rest are judged by their headings and values.
struct Choices {
  std::vector<std::string> actions;
  std::vector<std::string> episode;  ///< Together, these name a row's episode.
  std::string step, time, reward;
  double time_unit = 0;  ///< Seconds in one of the time column's numbers; 0 to work it out.
  std::vector<std::string> labels, keep, ignore;

  /// The sensors and actuators to take, in place of a guess.
  std::optional<Schema> schema;
  /// With a schema: read no actions, and leave them at rest.
  bool situations_only = false;
  /// The caller does not look at the times, so their unit may be in doubt.
  bool times_unused = false;

  bool names_columns() const;
};

struct Plan;

class Tables {
 public:
  /// Goes through them all, to settle what each column is. The sensors and actuators are the first one's.
  /// Unless columns or a schema are chosen, it takes any schema that `export` left beside that table.
  explicit Tables(const std::vector<Table>& tables, Choices choices = {}, const Progress& progress = {});

  const Schema& schema() const;
  /// For the user: what each column became.
  std::string description() const;

  struct Contents {
    RecordingStream recording;
    std::string notes;  ///< A line about each thing that was left out.
  };
  /// Rows that fail a condition are left out, and their episode is split there.
  Contents read(std::size_t index, const std::vector<Condition>& where = {},
                const Progress& progress = {}) const;

 private:
  std::vector<Table> tables_;
  std::shared_ptr<const Plan> plan_;
  bool inferred_ = false;
};

/// One table, whole.
Recording read_table(const Table& table, Choices choices = {});

}  // namespace understudy::plain
