// A JSON object on each line. Its keys are the columns.
#include <algorithm>
#include <unordered_map>

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "datasets/json.hpp"
#include "datasets/table/formats.hpp"

namespace understudy {
namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

/// Python writes a missing number as NaN, which JSON does not have.
std::string with_nulls(std::string_view line) {
  std::string text;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size();) {
    const bool missing = !quoted && line.substr(at).starts_with("NaN");
    const std::size_t length = missing ? 3 : line[at] == '\\' ? 2 : 1;
    quoted = quoted != (line[at] == '"');
    text += missing ? "null" : line.substr(at, length);
    at += length;
  }
  return text;
}

/// Objects, and lists of them, give a column for each part: `ball.x`, `mates[0].open`.
void add_fields(const std::string& name, const nlohmann::json& value, Fields& fields) {
  if (value.is_object()) {
    for (const auto& [key, part] : value.items())
      add_fields(name.empty() ? key : formatted("{}.{}", name, key), part, fields);
  } else if (value.is_array() && !value.empty() && value[0].is_object()) {
    for (std::size_t at = 0; at < value.size(); ++at)
      add_fields(formatted("{}[{}]", name, at), value[at], fields);
  } else {
    fields.emplace_back(name, value.is_string() ? value.get<std::string>()
                              : value.empty()   ? ""
                                                : json_text(value));
  }
}

void for_each_object(const std::filesystem::path& path,
                     const std::function<void(const Fields&, std::size_t)>& visit, const CutVisitor& cut,
                     const Progress& progress) {
  ByteStream stream(path);
  const auto read = [&](std::string_view text, std::size_t line) {
    Fields fields;
    try {
      const nlohmann::json object = parse_json(with_nulls(text));
      if (!object.is_object()) throw Refusal("each line must be a JSON object");
      add_fields("", object, fields);
    } catch (const Refusal& refusal) {
      if (stream.exhausted() && line > 1 && cut) return cut(line);
      throw Refusal(formatted("{}: line {}: {}", path.string(), line, refusal.what()));
    }
    visit(fields, line);
  };
  stream.for_each_line(read, progress, most_row_megabytes);
}

}  // namespace

TableLayout json_lines_layout(const std::filesystem::path& path) {
  TableLayout layout{.format = TableLayout::Format::json_lines};
  std::unordered_map<std::string, std::size_t> known;
  // A key may first come on any line, as `done` often does.
  const auto add = [&](const Fields& fields, std::size_t line) {
    for (const auto& [name, value] : fields) {
      if (known.emplace(name, known.size()).second) layout.columns.push_back(name);
    }
    // Each line is read as a whole row, so keys that never come again would take quadratic time.
    if (known.size() > std::min(most_columns, 10'000 + (100 * fields.size())) && fields.size() < known.size())
      throw Refusal(formatted(
          "{}: line {}: the lines have {} among them, and this one has {}; give each line the same keys",
          path.string(), line, counted(known.size(), "key"), fields.size()));
  };
  for_each_object(path, add, [](std::size_t /*line*/) {}, {});
  return layout;
}

void read_json_lines(const Table& table, const CellSink& sink) {
  std::unordered_map<std::string_view, std::size_t> columns;
  for (std::size_t column = 0; column < table.own_columns(); ++column)
    columns.emplace(table.columns()[column], column);
  std::vector<std::string_view> cells;
  const auto visit = [&](const Fields& fields, std::size_t line) {
    cells.assign(table.own_columns(), {});
    for (const auto& [name, value] : fields) {
      const auto column = columns.find(trimmed(name));
      if (column == columns.end()) throw Refusal(table.place(line) + ": the file changed while it was read");
      cells[column->second] = value;
    }
    sink.visit(cells, line, false);
  };
  for_each_object(table.path(), visit, sink.cut, sink.progress);
}

}  // namespace understudy
