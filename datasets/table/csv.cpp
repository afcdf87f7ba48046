#include <algorithm>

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

/// Hands on rows from the front of some text, and keeps count of lines.
class RowReader {
 public:
  RowReader(const Table& table, const CellSink& sink)
      : table_(table), sink_(sink), row_(table.layout().separator), line_(table.layout().header_lines + 1) {}

  /// Returns the count of bytes taken.
  std::size_t take(std::string_view text) {
    const std::size_t used = row_.take(text);
    std::string_view written = text.substr(0, used);
    while (written.ends_with('\n') || written.ends_with('\r')) written.remove_suffix(1);
    const bool utf8 = is_utf8(written);
    if (unended && sink_.cut && !text.empty() && text.find('\n') == text.size() - 1 &&
        (used == 0 || !utf8 || (row_.width < table_.own_columns() && !is_blank(written)))) {
      sink_.cut(line_);
      return text.size();
    }
    if (used == 0) return 0;
    if (!utf8) refuse("the text is not UTF-8; save the file as CSV UTF-8");
    if (row_.width == table_.own_columns()) {
      sink_.visit(row_.cells, line_, unended);
    } else if (!is_blank(written)) {
      refuse_width(written);
    }
    line_ += 1 + std::ranges::count(written, '\n');
    return used;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Refusal(table_.place(line_) + ": " + cause);
  }

  bool unended = false;  ///< The text is the file's last row, which had no line break.

 private:
  /// Or a comment.
  bool is_blank(std::string_view row) const {
    return row.starts_with("# ") ||
           row.find_first_not_of(std::string(" \t\r\n\"") + table_.layout().separator) == std::string::npos;
  }

  [[noreturn]] void refuse_width(std::string_view row) const {
    const std::size_t width = table_.own_columns();
    refuse(in_quotes(row) + " has " + counted(row_.width, "cell") + " where the header has " +
           std::to_string(width) +
           (row_.width < width ? "; the file may be cut short, or this line is not part of the table"
            : table_.layout().separator == ',' && row.find('[') == std::string::npos &&
                    may_have_decimal_commas(row, row_.width - width)
                ? "; decimal commas cannot be told from those between cells, so save the file with decimal "
                  "points, or with semicolons between cells"
                : "; put quotes around cells that hold the separator"));
  }

  const Table& table_;
  const CellSink& sink_;
  CsvRow row_;
  std::size_t line_;
};

}  // namespace

void read_csv(const Table& table, const CellSink& sink) {
  ByteStream stream(table.path());
  stream.read(table.layout().header_bytes);
  RowReader rows(table, sink);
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

std::size_t CsvRow::take(std::string_view text) {
  cells.clear();
  rewritten_.clear();
  width = 0;
  for (std::size_t at = 0;; ++at) {
    const std::size_t start = at;
    // A doubled quote closes the cell and opens it again.
    for (; at < text.size() && text[at] == '"'; ++at) {
      at = text.find('"', at + 1);
      if (at == std::string_view::npos) return 0;
    }
    const std::size_t closed = at;
    while (at < text.size() && text[at] != separator_ && text[at] != '\n' && text[at] != '\r') ++at;
    if (at == text.size()) return 0;
    const std::string_view bare = text.substr(closed, at - closed);
    if (++width <= most_columns)
      cells.push_back(closed == start ? bare : unquoted(text.substr(start + 1, closed - start - 2), bare));
    if (text[at] != separator_) return at + (text.substr(at).starts_with("\r\n") ? 2 : 1);
  }
}

std::string_view CsvRow::unquoted(std::string_view inside, std::string_view after) {
  if (after.empty() && inside.find('"') == std::string_view::npos) return inside;
  std::string& cell = rewritten_.emplace_back();
  for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1) cell += inside[at];
  return cell.append(after);
}

}  // namespace understudy
