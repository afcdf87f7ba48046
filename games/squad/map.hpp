#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/scene.hpp"

/// A squad on foot, seen from above, which must get past a dug-in threat.
namespace understudy::squad {

inline constexpr double cell_size = 2;
/// In cells, of a generated map.
inline constexpr glm::ivec2 usual_size{48, 28};

using Cell = glm::ivec2;

/// Nobody walks through cover or a wall, and only a wall blocks sight.
enum class Ground : std::uint8_t { open, cover, wall };

inline Cell cell_at(Vec2 point) {
  return glm::floor(point / cell_size);
}
inline Vec2 centre_of(Cell cell) {
  return (Vec2(cell) + 0.5) * cell_size;
}

struct Map {
  Cell size{};
  std::vector<Ground> cells;  ///< Row by row, from the bottom.
  std::vector<Cell> squad;    ///< The leader first.
  std::vector<Cell> threats;
  Cell objective{};

  bool holds(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y; }
  std::size_t index_of(Cell cell) const { return cell.y * size.x + cell.x; }
  /// Beyond the edge is wall.
  Ground at(Cell cell) const { return holds(cell) ? cells[index_of(cell)] : Ground::wall; }
  bool open(Cell cell) const { return at(cell) == Ground::open; }
  Box bounds() const { return {{}, Vec2(size) * cell_size}; }

  /// How far the line gets before it meets ground that is at least this high. Infinite if it meets none.
  double reach(Vec2 from, Vec2 to, Ground stopped_by) const;
  bool sees(Vec2 from, Vec2 to) const;
  /// Whether something just in front of him is in the way of fire from there.
  bool shelters(Vec2 place, Vec2 from) const;
  /// The point itself if one can stand there, and otherwise the middle of the nearest open cell.
  Vec2 standing_room(Vec2 point) const;
};

/// Eight men on the left, and on the right an objective that one to three threats guard, among scattered
/// buildings and low walls.
Map generate_map(std::uint64_t seed);

/// Refuses a map that cannot be played, naming the line and the column.
Map load_map(const std::filesystem::path& file);
Map parse_map(std::string_view text);
std::string text_of(const Map& map);

}  // namespace understudy::squad
