// Finds a text table's separator, header and decimal mark from its first lines.
#include <algorithm>
#include <map>
#include <set>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/table/cells.hpp"
#include "datasets/table/formats.hpp"

namespace understudy {
namespace {

constexpr std::size_t sample_lines = 60;
constexpr std::size_t max_sample_bytes = 16 << 20;

struct Line {
  std::vector<std::string> cells;
  std::size_t filled = 0;
  std::size_t start = 0, end = 0;  ///< Bytes from the start of the file.
};

bool is_number(const std::string& cell) {
  return spelled_number(cell).has_value();
}

/// Or a list of them.
bool holds_numbers(const std::string& cell) {
  return is_number(cell) || (!cell.starts_with("[]") && items_of(cell));
}

std::size_t after_byte_order_mark(std::string_view sample) {
  return sample.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

void check_width(std::size_t cells) {
  if (cells > most_columns) throw Refusal("a line passes the limit of " + counted(most_columns, "column"));
}

std::size_t lines_in(std::string_view text) {
  return std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

std::string sample_of(const std::filesystem::path& path) {
  ByteStream stream(path);
  std::string sample;
  while (lines_in(sample) < 2 * sample_lines && sample.size() < max_sample_bytes) {
    const std::string more = stream.read(std::max<std::size_t>(sample.size(), 1 << 16));
    if (more.empty()) return sample + '\n';
    sample += more;
  }
  return sample;
}

/// The first lines that are not blank.
std::vector<Line> split(std::string_view sample, char separator) {
  std::vector<Line> lines;
  CsvRow row(separator);
  for (std::size_t start = after_byte_order_mark(sample), used = 0;
       lines.size() < sample_lines && (used = row.take(sample.substr(start))) > 0; start += used) {
    check_width(row.width);
    Line line{.start = start, .end = start + used};
    for (const std::string_view cell : row.cells)
      line.filled += line.cells.emplace_back(trimmed(cell)).empty() ? 0 : 1;
    if (line.filled > 0) lines.push_back(std::move(line));
  }
  return lines;
}

/// The same for spaces, less the lines that show another separator.
std::vector<Line> split_at_spaces(std::string_view sample) {
  const auto is_separated = [](const std::string& cell) {
    return cell.find_first_of(",;|") != std::string::npos && !is_number(cell);
  };
  std::vector<Line> lines;
  for (std::size_t start = after_byte_order_mark(sample), end = 0;
       lines.size() < sample_lines && (end = sample.find_first_of("\r\n", start)) != std::string::npos;
       start = end + 1) {
    const std::vector<std::string_view> cells = spaced_cells(trimmed(sample.substr(start, end - start)));
    check_width(cells.size());
    Line line{{cells.begin(), cells.end()}, cells.size(), start, end + 1};
    // R numbers its rows, and gives that column no heading.
    if (lines.size() == 1 && sample[lines[0].start] == '"' && lines[0].cells.size() + 1 == cells.size())
      lines[0].cells.emplace(lines[0].cells.begin());
    if (!cells.empty() && std::ranges::none_of(line.cells, is_separated)) lines.push_back(std::move(line));
  }
  return lines;
}

struct Split {
  char separator = ',';
  std::vector<Line> lines;
  std::size_t width = 0;     ///< The commonest count of cells.
  std::size_t agreeing = 0;  ///< Lines that have it.

  void consider(char other, const std::vector<Line>& others) {
    std::map<std::size_t, std::size_t> lines_by_width;
    for (const Line& line : others) ++lines_by_width[line.cells.size()];
    for (const auto& [cells, count] : lines_by_width) {
      if (cells > 1 && count > agreeing) *this = {other, others, cells, count};
    }
  }

  bool looks_like_data(const Line& line) const {
    return 2 * line.filled > width && std::ranges::any_of(line.cells, holds_numbers);
  }
};

/// The separator that gives most lines the same count of cells.
Split best_split(std::string_view sample) {
  Split best;
  for (const char separator : {'\t', ';', ',', '|'}) best.consider(separator, split(sample, separator));
  // Any prose has spaces, so they must part numbers, and win clearly unless against decimal commas.
  Split spaced;
  spaced.consider(' ', split_at_spaces(sample));
  const bool numbers = std::ranges::any_of(spaced.lines, [&](const Line& line) {
    return line.cells.size() == spaced.width && spaced.looks_like_data(line);
  });
  const std::size_t to_beat = std::max<std::size_t>(best.agreeing * (best.separator == ',' ? 1 : 2), 1);
  return numbers && spaced.agreeing > to_beat ? spaced : best;
}

/// Whether a line that has numbers names the columns all the same.
bool is_heading(const Line& line, std::span<const Line> below) {
  std::size_t numbers = 0;
  bool counting = true;
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    const std::string& cell = line.cells[column];
    if (means_missing(cell)) continue;
    if (holds_numbers(cell)) {
      counting = counting && cell == std::to_string(numbers);
      ++numbers;
      continue;
    }
    std::set<std::string> others;
    for (const Line& other : below) {
      if (column < other.cells.size() && !means_missing(other.cells[column]))
        others.insert(other.cells[column]);
    }
    // A word stands out above numbers, or above a few other words that keep coming back.
    const bool word_among_words =
        others.contains(cell) || parse_truth(cell) ||
        (2 * others.size() > below.size() && std::ranges::none_of(others, holds_numbers));
    if (!word_among_words || lower_case(cell).starts_with("action")) return true;
  }
  // pandas numbers the columns that have no names.
  return counting && numbers >= 3;
}

/// The fullest line above the first that looks like data, or else that line. Any before it are titles.
std::pair<const Line&, bool> header_of(const Split& split) {
  const auto data = std::ranges::find_if(split.lines, [&](const Line& line) {
    return split.looks_like_data(line) && !line.cells[0].starts_with("# ") &&
           (split.separator != ' ' || line.cells.size() == split.width);
  });
  const auto fullest = std::ranges::max_element(split.lines.begin(), data, {}, [&](const Line& line) {
    return std::tuple(line.cells.size() == split.width, line.filled, !line.cells[0].starts_with('#'));
  });
  if (data == split.lines.end()) return {*fullest, true};
  const bool title = fullest == data || fullest->filled < 2 ||
                     (fullest->cells.size() != split.width &&
                      (split.separator == ' ' || fullest->cells[0].starts_with('#')));
  if (!title) return {*fullest, true};
  return {*data, is_heading(*data, {data + 1, split.lines.end()})};
}

DecimalMarks decimals_of(const Split& split, std::size_t header_bytes) {
  bool points = false;
  bool commas = false;
  for (const Line& line : split.lines) {
    if (line.end <= header_bytes) continue;
    for (const std::string& cell : line.cells) {
      const std::optional<Spelling> number = spelled_number(cell);
      if (!number || number->doubtful) continue;
      points = points || number->mark == '.';
      commas = commas || number->mark == ',';
    }
  }
  return {.point = points || (!commas && split.separator != ';'), .comma = commas && !points};
}

}  // namespace

TableLayout csv_layout(const std::filesystem::path& path) {
  const std::string sample = sample_of(path);
  if (trimmed(sample).empty()) throw Refusal(path.string() + ": the file is empty");
  refuse_utf16(path, "CSV UTF-8");
  if (sample.find('\0') != std::string::npos) {
    throw Refusal(path.string() +
                  ": this is neither UTF-8 text nor another format that Understudy reads, or it is damaged; "
                  "docs/importing.md lists the formats");
  }
  const Split split = at_place(path.string(), [&] { return best_split(sample); });
  if (split.lines.empty() && sample.size() >= max_sample_bytes && lines_in(sample) == 0)
    throw Refusal(path.string() + ": its first line passes the limit of 16 MB");
  if (split.lines.empty()) {
    throw Refusal(path.string() +
                  ": this is not a table: it needs two or more columns, separated by commas, semicolons, "
                  "tabs or spaces");
  }
  const auto [header, headed] = header_of(split);

  if (!std::ranges::all_of(header.cells, is_utf8)) {
    throw Refusal(path.string() + ": the header is not UTF-8 text; save the file as CSV UTF-8");
  }
  const std::size_t header_bytes = headed ? header.end : header.start;
  TableLayout layout{
      .columns = header.cells,
      .format = split.separator == ' ' ? TableLayout::Format::spaced : TableLayout::Format::csv,
      .separator = split.separator,
      .headed = headed,
      .header_bytes = header_bytes,
      .header_lines = lines_in(std::string_view(sample).substr(0, header_bytes)),
      .decimals = decimals_of(split, header_bytes)};
  for (std::size_t column = 0; column < layout.columns.size() && !headed; ++column)
    layout.columns[column] = "column_" + std::to_string(column + 1);
  return layout;
}

}  // namespace understudy
