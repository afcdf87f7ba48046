#include <algorithm>

#include <arrow/csv/parser.h>
#include <arrow/util/utf8.h>

#include "common/refusal.hpp"
#include "datasets/table/formats.hpp"

namespace understudy {
namespace {

constexpr std::size_t block_bytes = 1 << 18;

/// Whether that many of its commas have a digit on both sides.
bool may_have_decimal_commas(std::string_view row, std::size_t count) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  for (std::size_t at = 1; at + 1 < row.size() && count > 0; ++at)
    count -= row[at] == ',' && is_digit(row[at - 1]) && is_digit(row[at + 1]) ? 1 : 0;
  return count == 0;
}

/// Hands on the whole rows at the front of some text, and keeps count of lines.
class RowSplitter {
 public:
  RowSplitter(const Table& table, const CellSink& sink)
      : table_(table), sink_(sink), width_(table.own_columns()), line_(table.layout().header_lines + 1) {
    options_.delimiter = table.layout().separator;
    options_.ignore_empty_lines = false;
    options_.invalid_row_handler = [this](const arrow::csv::InvalidRow& row) {
      misfits_.push_back(row);
      return arrow::csv::InvalidRowResult::Skip;
    };
  }

  /// Returns the count of bytes taken.
  std::size_t take(std::string_view text) {
    misfits_.clear();
    // Arrow sizes its buffers by the count of rows that it may meet.
    const auto most_rows = static_cast<std::int32_t>(1 + (block_bytes / width_));
    arrow::csv::BlockParser parser(reading_pool(), options_, static_cast<std::int32_t>(width_), 0, most_rows);
    std::uint32_t used = 0;
    if (const arrow::Status parsed = parser.Parse(text, &used); !parsed.ok()) refuse(parsed.message());
    if (unended && sink_.cut && !text.empty() && text.find('\n') == text.size() - 1 &&
        !is_whole(parser, text)) {
      sink_.cut(line_);
      return text.size();
    }
    check_encoding(text.substr(0, used));
    gather_cells(parser);

    auto misfit = misfits_.begin();
    auto next = cells_.begin();
    for (std::int64_t row = 0; row < parser.total_num_rows(); ++row, ++line_) {
      if (misfit != misfits_.end() && misfit->number == row) {
        check_blank(*misfit++);
        continue;
      }
      const std::size_t breaks = breaks_[(next - cells_.begin()) / width_];
      sink_.visit({next, width_}, line_, unended);
      next += static_cast<std::ptrdiff_t>(width_);
      line_ += breaks;
    }
    return used;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Refusal(table_.place(line_) + ": " + cause);
  }

  bool unended = false;  ///< The text is the file's last row, which had no line break.

 private:
  bool is_whole(const arrow::csv::BlockParser& parser, std::string_view row) const {
    return parser.total_num_rows() > 0 && arrow::util::ValidateUTF8(row) &&
           (misfits_.empty() || is_blank(misfits_[0].text) ||
            misfits_[0].actual_columns > misfits_[0].expected_columns);
  }

  /// Or a comment.
  bool is_blank(std::string_view row) const {
    return row.starts_with("# ") ||
           row.find_first_not_of(std::string(" \t\r\n\"") + options_.delimiter) == std::string::npos;
  }

  void gather_cells(const arrow::csv::BlockParser& parser) {
    cells_.resize(parser.num_rows() * width_);
    breaks_.assign(parser.num_rows(), 0);
    for (std::size_t column = 0; column < width_; ++column) {
      std::size_t row = 0;
      const auto keep = [&](const std::uint8_t* bytes, std::uint32_t size, bool quoted) {
        const std::string_view cell(reinterpret_cast<const char*>(bytes), size);
        if (quoted) breaks_[row] += std::ranges::count(cell, '\n');
        cells_[(row++ * width_) + column] = cell;
        return arrow::Status::OK();
      };
      std::ignore = parser.VisitColumn(static_cast<std::int32_t>(column), keep);
    }
  }

  void check_blank(const arrow::csv::InvalidRow& row) const {
    if (is_blank(row.text)) return;
    refuse(in_quotes(row.text) + " has " + counted(row.actual_columns, "cell") + " where the header has " +
           std::to_string(width_) +
           (row.actual_columns < row.expected_columns
                ? "; the file may be cut short, or this line is not part of the table"
            : options_.delimiter == ',' && row.text.find('[') == std::string::npos &&
                    may_have_decimal_commas(row.text, row.actual_columns - row.expected_columns)
                ? "; decimal commas cannot be told from those between cells, so save the file with decimal "
                  "points, or with semicolons between cells"
                : "; put quotes around cells that hold the separator"));
  }

  void check_encoding(std::string_view text) {
    if (arrow::util::ValidateUTF8(text)) return;
    for (; arrow::util::ValidateUTF8(text.substr(0, text.find('\n'))); ++line_) {
      text.remove_prefix(text.find('\n') + 1);
    }
    refuse("the text is not UTF-8; save the file as CSV UTF-8");
  }

  const Table& table_;
  const CellSink& sink_;
  std::size_t width_;
  std::size_t line_;
  arrow::csv::ParseOptions options_;
  std::vector<arrow::csv::InvalidRow> misfits_;  ///< Rows with another count of cells than the header.
  std::vector<std::string_view> cells_;
  std::vector<std::size_t> breaks_;  ///< Line breaks inside each row's quoted cells.
};

}  // namespace

void read_csv(const Table& table, const CellSink& sink) {
  ByteStream stream(table.path());
  stream.read(table.layout().header_bytes);
  RowSplitter rows(table, sink);
  std::string text;
  for (bool ended = false; !ended;) {
    const std::string more = stream.read(std::max(block_bytes, text.size()));
    ended = more.empty();
    rows.unended = ended && !text.ends_with('\r');
    text += ended ? "\n" : more;
    // A CR at the end of a block may be half of a CRLF.
    std::string_view rest(text.data(), text.size() - (text.ends_with('\r') ? 1 : 0));
    for (std::size_t used = 1; used > 0; rest.remove_prefix(used)) used = rows.take(rest);
    text.erase(0, rest.data() - text.data());
    if (ended && !text.empty()) rows.refuse("a quote is never closed; close it, or the file is cut short");
    if (text.size() > most_row_megabytes << 20)
      rows.refuse("a quote is never closed, or the row passes the limit of 16 MB");
    if (sink.progress) sink.progress(stream.share_read());
  }
}

}  // namespace understudy
