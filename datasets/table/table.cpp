#include "datasets/table/table.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"
#include "datasets/files.hpp"
#include "datasets/modules/modules.hpp"
#include "datasets/table/cells.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/table/writing.hpp"

namespace understudy {

namespace {

using Format = TableLayout::Format;

void read_arrow(const Table& table, const CellSink& sink) {
  loaded<ArrowModule>().read(table, sink);
}

bool is_typed(const TableLayout& layout) {
  return layout.format != Format::csv && layout.format != Format::spaced;
}

/// Without the spaces around it, or the apostrophe that keeps a spreadsheet from running it.
std::string_view plain_cell(std::string_view cell, const TableLayout& layout) {
  cell = trimmed(cell);
  return !is_typed(layout) && cell.starts_with('\'') && looks_like_a_formula(cell) ? cell.substr(1) : cell;
}

/// Without a byte-order mark, or the "# " that NumPy puts before a header.
std::string_view first_heading(std::string_view cell) {
  if (cell.starts_with("\xEF\xBB\xBF")) cell.remove_prefix(3);
  return cell.size() > 1 && cell.starts_with('#') ? trimmed(cell.substr(1)) : cell;
}

bool repeats(std::span<const std::string_view> cells, const TableLayout& layout) {
  // Numbered columns could be a row's values too.
  return !is_typed(layout) && std::equal(cells.begin() + 1, cells.end(), layout.columns.begin() + 1) &&
         first_heading(cells[0]) == layout.columns[0] &&
         !std::ranges::all_of(cells, [](std::string_view cell) { return parse_number(cell).has_value(); });
}

/// Its first line is an object. Under the name .json, there must be a second, since one may be any document.
bool is_json_lines(std::string_view start, const std::filesystem::path& path) {
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  start = trimmed(start);
  if ((extension_of(path) == ".jsonl" || extension_of(path) == ".ndjson") && !start.starts_with('[') &&
      !start.empty())
    return true;
  if (!start.starts_with('{') || !trimmed(start.substr(1)).starts_with('"')) return false;
  if (extension_of(path) != ".json") return true;
  const std::size_t end = std::min(start.find('\n'), start.size());
  return trimmed(start.substr(0, end)).ends_with('}') && trimmed(start.substr(end)).starts_with('{');
}

TableLayout layout_of(const std::filesystem::path& path) {
  const std::string start = ByteStream(path).read(1 << 16);
  if (start.starts_with("PAR1") || start.starts_with("ARROW1")) return loaded<ArrowModule>().layout(path);
  // A zip file's first name comes after 30 bytes.
  if (start.starts_with("PK") &&
      (extension_of(path) == ".npz" || start.substr(0, 128).find(".npy") != std::string::npos))
    return numpy_layout(path);
  if (is_json_lines(start, path)) return json_lines_layout(path);
  refuse_unread_format(path);
  return csv_layout(path);
}

}  // namespace

std::optional<double> Row::number(std::size_t column) const {
  const bool item = column >= table_.own_columns();
  const std::optional<Spelling> number = spelled_number(cells_[column]);
  if (!number) {
    if (means_missing(cells_[column])) return {};
    refuse(column, item ? "is not a list of finite numbers, as long as those above it; correct it"
                        : "is not a finite number; correct it");
  }
  if (!item && !table_.layout().decimals.settle(*number)) {
    refuse(column, std::string("is ambiguous: its '") + number->mark +
                       "' could mark decimals or thousands; save the file with commas between columns, "
                       "decimal points and no thousands separators");
  }
  return number->value;
}

std::string Row::value(std::size_t column) const {
  const std::string_view cell = cells_[column];
  if (means_missing(cell)) return {};
  const std::optional<Spelling> number = spelled_number(cell);
  const bool respell =
      number && (number->mark != 0 || !parse_number(cell)) && table_.layout().decimals.settle(*number);
  return respell ? number_text(number->value) : std::string(cell);
}

void Row::refuse(std::size_t column, const std::string& cause) const {
  throw Refusal(table_.place(line_) + ", column " + in_quotes(table_.columns()[column]) + ": " +
                (cells_[column].empty() ? "the empty cell" : in_quotes(cells_[column])) + " " + cause);
}

Table::Table(std::filesystem::path path)
    : path_(std::move(path)), layout_(layout_of(path_)), own_columns_(layout_.columns.size()) {
  if (own_columns_ == 0) throw Refusal(path_.string() + ": the file has no columns");
  if (!is_typed(layout_)) layout_.columns[0] = std::string(first_heading(layout_.columns[0]));
  std::set<std::string_view> names;
  for (std::string& name : layout_.columns) {
    name = std::string(plain_cell(name, layout_));
    if (!name.empty() && !names.insert(name).second) {
      throw Refusal(path_.string() + ": two columns are headed " + in_quotes(name) +
                    "; give the table a header row in which every name differs");
    }
  }
}

Table Table::with_lists_spread() const {
  // A column is spread if all of its first cells are lists of one length.
  constexpr std::size_t not_lists = SIZE_MAX;
  struct Enough : std::exception {};
  std::vector<std::size_t> lengths(own_columns_);
  std::size_t bytes = 0;
  const auto look = [&](const Row& row) {
    for (std::size_t column = 0; column < own_columns_; ++column) {
      bytes += 1 + row[column].size();
      if (lengths[column] == not_lists || means_missing(row[column])) continue;
      const std::size_t length = items_of(row[column]).value_or(std::vector<std::string_view>{}).size();
      lengths[column] =
          length > 0 && (lengths[column] == 0 || lengths[column] == length) ? length : not_lists;
    }
    if (bytes > 1 << 18) throw Enough();
  };
  try {
    for_each_row(look, {}, [](std::size_t /*line*/) {});
  } catch (const Enough&) {  // NOLINT(bugprone-empty-catch): it only ends the visit
  }

  Table spread = *this;
  std::vector<std::string>& names = spread.layout_.columns;
  for (std::size_t column = 0; column < own_columns_; ++column) {
    const std::size_t length = lengths[column];
    if (length == 0 || length == not_lists) continue;
    if (names.size() + length > most_columns)
      throw Refusal(path_.string() + ": its lists pass the limit of " + counted(most_columns, "column"));
    spread.lists_[column] = {length == 1 ? column : names.size(), length};
    for (std::size_t at = 0; at < length && length > 1; ++at)
      names.push_back(formatted("{}[{}]", columns()[column], at));
  }
  return spread;
}

Table::Items Table::items(std::size_t column) const {
  const auto found = lists_.find(column);
  return found != lists_.end() && found->second.count > 1 ? found->second : Items{};
}

std::optional<std::size_t> Table::find(std::string_view name) const {
  auto found = std::ranges::find(columns(), name);
  if (found == columns().end()) found = std::ranges::find(columns(), folded(name), folded);
  if (found == columns().end() && !layout_.headed)
    found = std::ranges::find(columns(), "column_" + std::string(name));
  if (found == columns().end()) return {};
  return found - columns().begin();
}

std::string Table::place(std::size_t line) const {
  const bool lines = layout_.format != Format::arrow && layout_.format != Format::numpy;
  return path_.string() + (lines ? ": line " : ": row ") + std::to_string(line);
}

void Table::spread(std::vector<std::string_view>& cells) const {
  cells.resize(columns().size());
  for (const auto& [column, place] : lists_) {
    const std::span items = std::span(cells).subspan(place.first, place.count);
    const auto listed = items_of(cells[column]);
    if (listed && listed->size() == place.count) {
      std::ranges::copy(*listed, items.begin());
    } else {
      // Whoever needs its numbers refuses it.
      std::ranges::fill(items, std::string_view(cells[column]));
    }
  }
}

void Table::for_each_row(const RowVisitor& visit, const Progress& progress, const CutVisitor& cut) const {
  std::vector<std::string_view> widened;
  std::size_t section = 0;
  const auto visit_cells = [&](std::span<std::string_view> cells, std::size_t line, bool unended) {
    for (std::string_view& cell : cells) cell = plain_cell(cell, layout_);
    if (std::ranges::all_of(cells, &std::string_view::empty)) return;
    if (repeats(cells, layout_)) return void(++section);
    if (!lists_.empty()) {
      widened.assign(cells.begin(), cells.end());
      spread(widened);
      cells = widened;
    }
    Row row(*this, cells, line);
    row.section = section;
    row.unended = unended;
    visit(row);
  };
  constexpr std::array readers{read_csv, read_spaced, read_json_lines, read_arrow, read_numpy};
  readers.at(static_cast<std::size_t>(layout_.format))(*this, {visit_cells, cut, progress});
}

}  // namespace understudy
