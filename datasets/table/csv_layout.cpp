// Finds a text table's separator, header and decimal mark from its first lines.
#include <algorithm>
#include <map>

#include <arrow/csv/parser.h>
#include <arrow/util/utf8.h>

#include "datasets/refusal.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/text.hpp"

namespace understudy {
namespace {

constexpr std::size_t sample_lines = 60;
constexpr std::size_t max_sample_bytes = 16 << 20;
/// Room for the largest situation and action, and bookkeeping.
constexpr int most_columns = 250'000;

struct Line {
  std::vector<std::string> cells;
  std::size_t filled = 0;
  std::size_t end = 0;  ///< Bytes from the start of the file.
};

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
  auto options = arrow::csv::ParseOptions::Defaults();
  options.delimiter = separator;
  std::vector<Line> lines;
  std::size_t end = sample.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  while (lines.size() < sample_lines) {
    arrow::csv::BlockParser parser(reading_pool(), options, -1, -1, 1);
    std::uint32_t used = 0;
    if (!parser.Parse(sample.substr(end), &used).ok() || parser.num_rows() == 0) break;
    if (parser.num_cols() > most_columns)
      throw Refusal("a line passes the limit of " + counted(most_columns, "column"));
    Line line{.end = end += used};
    std::ignore = parser.VisitLastRow([&](const std::uint8_t* bytes, std::uint32_t size, bool /*quoted*/) {
      line.cells.emplace_back(trimmed({reinterpret_cast<const char*>(bytes), size}));
      line.filled += line.cells.back().empty() ? 0 : 1;
      return arrow::Status::OK();
    });
    if (line.filled > 0) lines.push_back(std::move(line));
  }
  return lines;
}

struct Split {
  char separator = ',';
  std::vector<Line> lines;
  std::size_t width = 0;     ///< The commonest count of cells.
  std::size_t agreeing = 0;  ///< Lines that have it.
};

/// The separator that gives most lines the same count of cells.
Split best_split(std::string_view sample) {
  Split best;
  for (const char separator : {'\t', ';', ',', '|'}) {
    const std::vector<Line> lines = split(sample, separator);
    std::map<std::size_t, std::size_t> lines_by_width;
    for (const Line& line : lines) ++lines_by_width[line.cells.size()];
    for (const auto& [width, count] : lines_by_width) {
      if (width > 1 && count > best.agreeing) best = {separator, lines, width, count};
    }
  }
  return best;
}

/// The fullest line above the first that looks like data. Any before it are titles.
const Line& header_of(const Split& split) {
  const auto data = std::ranges::find_if(split.lines, [&](const Line& line) {
    return 2 * line.filled > split.width &&
           std::ranges::any_of(line.cells, [](const auto& cell) { return spelled_number(cell).has_value(); });
  });
  const auto fullest = std::ranges::max_element(split.lines.begin(), data, {}, &Line::filled);
  return data != split.lines.end() && fullest->filled < 2 ? *data : *fullest;
}

DecimalMarks decimals_of(const Split& split, const Line& header) {
  bool points = false;
  bool commas = false;
  for (const Line& line : split.lines) {
    if (line.end <= header.end) continue;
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
  if (sample.find('\0') != std::string::npos) {
    throw Refusal(path.string() +
                  ": this is neither UTF-8 text nor another format that Understudy reads; if it is a "
                  "spreadsheet or UTF-16 text, save it as CSV UTF-8");
  }
  const Split split = at_place(path.string(), [&] { return best_split(sample); });
  if (split.lines.empty() && sample.size() >= max_sample_bytes && lines_in(sample) == 0)
    throw Refusal(path.string() + ": its first line passes the limit of 16 MB");
  if (split.lines.empty()) {
    throw Refusal(
        path.string() +
        ": this is not a table: it needs two or more columns, separated by commas, semicolons or tabs");
  }
  const Line& header = header_of(split);
  arrow::util::InitializeUTF8();
  if (!std::ranges::all_of(header.cells, [](const auto& name) { return arrow::util::ValidateUTF8(name); })) {
    throw Refusal(path.string() + ": the header is not UTF-8 text; save the file as CSV UTF-8");
  }
  return {.columns = header.cells,
          .separator = split.separator,
          .header_bytes = header.end,
          .header_lines = lines_in(std::string_view(sample).substr(0, header.end)),
          .decimals = decimals_of(split, header)};
}

}  // namespace understudy
