// Text with any run of spaces between its cells, as NumPy and R save it.
#include "common/refusal.hpp"
#include "datasets/table/formats.hpp"

namespace understudy {

std::vector<std::string_view> spaced_cells(std::string_view line) {
  // NumPy puts "# " before a header, and leaves it to its user to match the separator.
  const std::string_view between = line.starts_with('#') ? " \t,#" : " \t";
  std::vector<std::string_view> cells;
  for (std::size_t from = 0; (from = line.find_first_not_of(between)) != std::string_view::npos;) {
    const bool quoted = line[from] == '"';
    line.remove_prefix(from + (quoted ? 1 : 0));
    cells.push_back(line.substr(0, line.find_first_of(quoted ? "\"" : between)));
    line.remove_prefix(std::min(cells.back().size() + 1, line.size()));
  }
  return cells;
}

void read_spaced(const Table& table, const CellSink& sink) {
  ByteStream stream(table.path());
  const auto read = [&](std::string_view text, std::size_t line) {
    if (line <= table.layout().header_lines) return;
    std::vector<std::string_view> cells = spaced_cells(text);
    const std::size_t width = table.own_columns();
    if (cells.size() == width) return sink.visit(cells, line, stream.exhausted());
    if (text.starts_with("# ")) return;
    if (cells.size() < width && stream.exhausted() && sink.cut) return sink.cut(line);
    throw Refusal(
        formatted("{}: {} has {} where the table has {}; with spaces between them, no cell may be "
                  "empty or hold a space outside quotes",
                  table.place(line), in_quotes(text), counted(cells.size(), "cell"), width));
  };
  stream.for_each_line(read, sink.progress, most_row_megabytes);
}

}  // namespace understudy
