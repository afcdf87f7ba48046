#include <cmath>
#include <ranges>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "games/squad/map.hpp"
#include "games/squad/walks.hpp"

namespace understudy::squad {
namespace {

constexpr std::string_view heading = "squad map ";
constexpr std::string_view version = "1";
constexpr std::string_view ground_letters = ".o#";
constexpr std::size_t most_cells_a_side = 256;
constexpr std::size_t most_on_a_side = 16;
constexpr std::size_t most_bytes = 1 << 20;

struct Row {
  std::size_t line;
  std::string letters;
};

/// The rows of the grid, from the bottom.
std::vector<Row> rows_in(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Row> rows;
  bool headed = false;
  for (std::size_t number = 0; const auto part : std::views::split(text, '\n')) {
    ++number;
    const std::string line = lower_case(trimmed(std::string_view(part.begin(), part.end())));
    if (line.empty() || line.starts_with("//")) continue;
    if (std::exchange(headed, true)) {
      rows.push_back({number, line});
    } else if (!line.starts_with(heading)) {
      throw Refusal(formatted("line {}: a map is UTF-8 text that begins '{}{}'; put // before a note", number,
                              heading, version));
    } else if (trimmed(std::string_view(line).substr(heading.size())) != version) {
      throw Refusal(formatted("line {}: this Understudy reads only '{}{}', not {}", number, heading, version,
                              in_quotes(line)));
    }
  }
  if (rows.empty()) throw Refusal("it has no rows");
  if (std::max(rows.size(), rows.front().letters.size()) > most_cells_a_side)
    throw Refusal(formatted("a map is at most {0} by {0} cells", most_cells_a_side));
  for (const Row& row : rows) {
    if (const std::size_t column = row.letters.find_first_not_of(".o#lstx"); column != std::string::npos) {
      throw Refusal(
          formatted("line {}, column {}: a cell is . (open), o (cover), # (wall), L (leader), S (squad), "
                    "T (threat) or X (objective), with nothing between cells",
                    row.line, column + 1));
    }
    if (row.letters.size() != rows.front().letters.size()) {
      throw Refusal(formatted("line {}: it has {} cells, and line {} has {}", row.line, row.letters.size(),
                              rows.front().line, rows.front().letters.size()));
    }
  }
  std::ranges::reverse(rows);
  return rows;
}

}  // namespace

Map parse_map(std::string_view text) {
  const std::vector<Row> rows = rows_in(text);
  Map map{.size = Cell(rows.front().letters.size(), rows.size())};
  std::map<char, std::vector<Cell>> marks;
  for (int y = 0; y < map.size.y; ++y) {
    for (int x = 0; x < map.size.x; ++x) {
      const std::size_t ground = ground_letters.find(rows[y].letters[x]);
      map.cells.push_back(ground == std::string::npos ? Ground::open : static_cast<Ground>(ground));
      if (ground == std::string::npos) marks[rows[y].letters[x]].emplace_back(x, y);
    }
  }
  const auto marked = [&](char letter, std::string_view what, std::size_t least, std::size_t most) {
    const std::vector<Cell>& cells = marks[letter];
    if (cells.size() >= least && cells.size() <= most) return cells;
    throw Refusal(formatted("it has {} of {}, and takes {} {}", cells.size(), what,
                            least == most ? "just" : "at most", most));
  };
  map.squad = marked('l', "L, the leader", 1, 1);
  std::ranges::copy(marked('s', "S, the rest of the squad", 0, most_on_a_side - 1),
                    std::back_inserter(map.squad));
  map.threats = marked('t', "T, the threats", 0, most_on_a_side);
  map.objective = marked('x', "X, the objective", 1, 1).front();

  const Walks walks(map, map.squad.front());
  for (const Cell cell : marks | std::views::values | std::views::join) {
    if (std::isinf(walks.from(cell)))
      throw Refusal(formatted("line {}, column {}: the leader cannot walk there; open a way",
                              rows[cell.y].line, cell.x + 1));
  }
  return map;
}

Map load_map(const std::filesystem::path& file) {
  const std::string text = must(read_file(file, most_bytes + 1));
  return at_place(file.string(), [&] {
    if (text.size() > most_bytes) throw Refusal("a map is at most 1 MB");
    return parse_map(text);
  });
}

std::string text_of(const Map& map) {
  std::string letters;
  for (const Ground ground : map.cells) letters += ground_letters[static_cast<std::size_t>(ground)];
  for (const Cell& cell : map.squad) letters[map.index_of(cell)] = &cell == map.squad.data() ? 'L' : 'S';
  for (const Cell cell : map.threats) letters[map.index_of(cell)] = 'T';
  letters[map.index_of(map.objective)] = 'X';
  std::string text = formatted("{}{}\n", heading, version);
  for (int y = map.size.y - 1; y >= 0; --y) text += letters.substr(map.index_of({0, y}), map.size.x) + "\n";
  return text;
}

}  // namespace understudy::squad
